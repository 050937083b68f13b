;;; skgtool.el --- Rewrite prose with skgtool  -*- lexical-binding: t -*-
;; Emacs 30 or later.  Add this to your init file, and start it in a buffer with M-x eglot.

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '(((markdown-mode :language-id "markdown")
                  (rst-mode :language-id "rst")
                  (text-mode :language-id "plaintext"))
                 "skgtool" "lsp")
               t))  ; last, since many modes with a server of their own derive from text-mode
