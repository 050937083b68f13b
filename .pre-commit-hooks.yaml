- id: skgtool
  name: skgtool score
  description: Lists sentences that are out of style, and terms that break the glossary.
  entry: skgtool score --locations --files
  language: python
  files: '(?i)\.(md|markdown|mdown|mkd|mdx|qmd|rmd|rst|rest|html?|xhtml|tex|ltx|latex|srt|vtt|eml|docx|txt|text)$|(^|/)readme$'
  exclude: '(?i)(^|/)((requirements|constraints)[^/]*|robots|cmakelists)\.txt$|(^|/)licen[cs]es?[-_./]'
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true  # one process loads the model once
  minimum_pre_commit_version: '3.2'

- id: skgtool-commit-message
  name: skgtool score (commit message)
  description: Lists a commit message's sentences that are out of style.
  entry: skgtool score --locations --format commit --files
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: '3.2'
