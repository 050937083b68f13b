"""A document of each text format. "old" marks prose, and "kept" marks everything else."""

MAIL = """\
From: kept <kept@example.org>
Subject: kept subject
 kept folded

Hi old,

old one said "kept words. kept too" and old.
skgtool off
kept fenced
skgtool on
old again.

On Tue, Noor <noor@example.org> kept
wrote:
> kept question?
>> kept earlier

old answer.

Cheers,
Priya Nair
kept job title

--\x20
kept signature
"""

MARKDOWN = """\
import { kept } from "./kept"
export function Kept() {
  const kept = 1

  return kept
}

# old title {#kept}

old slow {props.kept + f({kept: 1})} old. <Tag kept={() => kept > 1} /> old

old [[kept link]] ![[kept]] old ==old== #kept/tag ^kept-1

%% kept comment

kept still %% old after

> [!tip] old title
> old body
> > kept inner quote

> kept quote
kept lazy

!!! note "kept title"

    old admonition

old \\(kept + r\\) and $kept + r$ and $2 kept$ old {{< kept a >}} {% kept %} old 'kept words' old.

$$
kept + r

kept = y
$$

\\begin{align}
kept & y

kept
\\end{align}

{{< highlight go >}}
kept code

kept more
{{< /highlight >}}

{/* kept

kept */}

<!-- skgtool off -->
kept fenced
<!-- skgtool on -->

old with `<!-- skgtool off -->` shown. old
"""

COMMIT = """\
kept(kept)!: old subject here

old body that is long enough to be wrapped by the writer at the usual
margin, and old goes on.

    kept code

- old item

Signed-off-by: kept <kept@example.org>
Fixes: kept
 kept continued
# kept comment
# ------------------------ >8 ------------------------
kept diff
"""

HTML = """\
<!DOCTYPE html>
<html><head><title>old title</title><style>p { kept: 1 }</style></head>
<body class="kept">
<h1>old heading<a class="headerlink" href="#kept">kept</a></h1>
<p>we're old <b>old bold</b> it &amp; <a
   href="kept">old link</a>, with
   <code>kept code</code> old&nbsp;one<sup>kept</sup> <!-- kept --> old. Then <i>old. Old</i> too.
<p>old <img alt="kept"> old {{ kept > 1 }} \\(kept\\) &ldquo;kept words&rdquo; old<br>old line
{% if kept %}<ul><li>old item<li>old other</ul>{% endif %}
<script>if (kept < 1) alert("<p>kept</p>");</script>
<pre>kept <b>kept</b></pre><blockquote><p>kept quote</p></blockquote>
<div translate="no"><div>kept</div> kept</div><![if kept]>
<!-- skgtool off --><p>kept fenced</p><!-- skgtool on -->
<table><tr><td>old cell</td></tr></table>
</body></html>
"""

RST = """\
:kept: kept field

=========
old title
=========

old :func:`kept.run` and *old
stress* with ``kept code``, `kept <https://kept.org>`_ [1]_ old \\* |kept|. See old::

    kept literal

old part
--------

.. code-block:: python
   :caption: kept

   kept = get()

.. note:: old note
   goes on **old**.

   .. math:: kept

.. function:: kept(a)
   :noindex:

   old function.

   :param kept: old parameter
   :type kept: kept

.. kept comment
   kept more

- old item

kept term
   old definition

old intro

   kept quotation

+------+
| kept |
+------+

>>> kept
1

.. skgtool off

kept fenced

.. skgtool on

.. [1] old footnote
.. |kept| replace:: kept
"""

LATEX = """\
\\documentclass{kept}
\\newcommand{\\be}{\\begin{equation} kept}
\\begin{document}
\\maketitle
\\section*{old title}\\label{kept}
% kept comment
We old it~\\cite[kept]{kept_2020}, so $kept + r = y$ and \\emph{old
stress} is {\\bf old bold}, % kept aside
old 5\\% of \\LaTeX\\ old\\footnote{kept note} ``kept words'' old.
Old \\verb|kept %$| and \\url{http://kept/%20} \\href{kept%20}{old link} old
\\begin{equation}
  kept = y,
\\end{equation}
where old \\mine{kept}{kept}% kept
  [kept] old caf\\'e.

\\begin{verbatim}
kept { $
\\end{verbatim}
\\begin{itemize}[kept]
  \\item[kept] old item
  \\item old other
\\end{itemize}
\\begin{figure}[kept]
  \\includegraphics[kept]{kept}
  \\caption{old caption}
\\end{figure}
\\begin{tabular}{kept} kept & kept \\end{tabular}
\\begin{quote}kept quotation\\end{quote}
% skgtool off
kept fenced
% skgtool on
old end.
\\end{document}
kept after
"""

SRT = """\
1
00:00:01,000 --> 00:00:02,000
<i>we old leave before</i>

2
00:00:02,100 --> 00:00:04,000 X1:kept
the old cops
show up.

3
00:00:05,000 --> 00:00:06,000
{\\kept}- old one?
- <font color="kept">old</font> two [kept noise] old.

4
00:00:07,000 --> 00:00:08,000
♪ kept song ♪
"""

VTT = """\
WEBVTT kept

STYLE
::cue { kept: 1 }

NOTE kept note

kept-id
00:01.000 --> 00:02.000 align:kept
<v kept>old &amp; <c.kept>old</c> <00:01.500>old

00:02.000 --> 00:03.000
and old.

NOTE skgtool off

00:04.000 --> 00:05.000
kept fenced.
"""

SAMPLES = {
    "plain": MAIL,
    "markdown": MARKDOWN,
    "commit": COMMIT,
    "html": HTML,
    "rst": RST,
    "latex": LATEX,
    "srt": SRT,
    "vtt": VTT,
}
