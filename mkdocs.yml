# Read by Zensical. scripts/site_pages.py first gathers the pages in `docs_dir`.
site_name: outlast
docs_dir: target/site-pages
site_dir: target/site
# So that its links also work when it is opened as files.
use_directory_urls: false

theme:
  font: false
  features: [navigation.sections, navigation.footer, search.highlight]

validation:
  invalid_links: true
  invalid_link_anchors: true

markdown_extensions:
  - tables
  - toc: { permalink: true }
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: null
            extensions: ["scripts/site_pages.py:AsMarkdown"]
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

nav:
  - index.md
  - install.md
  - changelog.md
  - Tutorials: [tutorial-loop.md, tutorial-oeis.md]
  - Circles: [circle.md, feline.md, inverse.md]
  - Heaps: [heaps.md, climbing.md, misere.md, positions.md, vectors.md]
  - Research and teaching: [research.md, sequences.md, catalogue.md, pictures.md, teaching.md]
  - Looking up: [words.md, command.md, api.md, performance.md, sources.md]
  - Docstrings:
      - docstrings/outlast.md
      - docstrings/outlast.research.md
      - docstrings/outlast.oeis.md
      - docstrings/outlast.plot.md
      - docstrings/outlast.reference.md
  - Methods and proofs: [circle-methods.md, walk-methods.md, heap-methods.md]
  - Working on outlast: [developing.md, architecture.md]
