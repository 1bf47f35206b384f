project:
  type: website
format:
  html:
    theme:
      light: [cosmo, offline.scss]
      dark: [darkly, offline.scss]
    toc: true
    include-in-header:
      text: |
        <style>
        td a{word-break:normal} td a code{white-space:nowrap} col{width:auto!important}
        .cell-output td,.cell-output th{padding:.1em .5em}
        .cell-output-stdout code{white-space:pre-wrap!important}
        :is(p,li)>code{white-space:pre-wrap!important;overflow-wrap:anywhere}
        main table.table{display:block;overflow-x:auto}
        </style>
    grid:
      body-width: 1000px
      margin-width: 200px
    code-overflow: wrap
    html-math-method: mathml
    html-table-processing: none
website:
  title: rule_extraction
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    contents:
      - index.ipynb
      - 05_introduction.ipynb
      - section: The methods, from scratch
        contents: method/*.ipynb
      - section: Tutorials
        contents: tutorials/*.ipynb
      - section: Results
        contents: results/*.ipynb
      - section: Reference
        contents:
          - 00_api.ipynb
          - 04_reference.ipynb
          - 01_command_line.ipynb
          - 07_glossary.ipynb
          - 06_bibliography.ipynb
      - text: "---"
      - text: "The source, as chapters:"
      - 02_architecture.ipynb
      - 03_contributing.ipynb
      - section: Rules
        contents: rules/*.ipynb
      - section: Methods
        contents:
          - methods/00_choosing.ipynb
          - section: compact
            contents: methods/compact/*.ipynb
          - section: layerwise
            contents: methods/layerwise/*.ipynb
          - section: The other methods, and extract
            contents: ["methods/0[1-9]_*.ipynb", "methods/1*.ipynb"]
          - section: Groups of columns
            contents: methods/groups/*.ipynb
      - section: Measures
        contents: measures/*.ipynb
      - section: Studies
        contents: studies/*.ipynb
      - section: Explanations
        contents: explain/*.ipynb
      - section: Promises
        contents: promises/*.ipynb
      - section: Learners
        contents:
          - section: Scorecards and trees
            contents: learners/0*.ipynb
          - section: C5.0
            contents: learners/c50/*.ipynb
      - section: Data
        contents: data/*.ipynb
      - section: Models
        contents: models/*.ipynb
      - section: Export
        contents: export/*.ipynb
      - section: Views
        contents: views/*.ipynb
      - section: Core
        contents: core/*.ipynb
