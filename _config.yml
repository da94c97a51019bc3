# Jupyter Book 1. docs/publishing.md explains how the site is built.
title: Shrinkage
exclude_patterns: [".*", build, figures, lib, notebooks, tests]

execute:
  execute_notebooks: "off"  # booktools runs the lessons, and hands their outputs to myst-nb

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    extensions:
      - booktools.site.light_myst_nb
      - jupyter_book
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - booktools.site.extension
    language: en
    nitpicky: true
    nitpick_ignore_regex: [["py:class", ".*"]]  # types in signatures: NumPy's have no page here
    suppress_warnings: [myst.xref_ambiguous]  # [text](#name) means the label, not a term of that name
    numfig: false
    default_role: literal
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    add_module_names: false
    toc_object_entries: false
    myst_heading_anchors: 3
    nb_custom_formats:
      .md: [nbformat.reads, {as_version: 4}]
    nb_merge_streams: true
    nb_render_markdown_format: myst
    html_theme: textbook
    html_theme_options:
      subtitle: A course on regularisation
    html_additional_pages: {search: search.html}
    html_copy_source: false
    html_domain_indices: false
    html_use_index: false
    html_permalinks_icon: "#"
