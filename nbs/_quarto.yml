project:
  type: website
format:
  html:
    theme:
      light: [cosmo, offline.scss]
      dark: [darkly, offline.scss]
    toc: true
    include-in-header:
      text: <style>td a{word-break:normal} .cell-output td,.cell-output th{padding:.1em .5em}</style>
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
      - section: Tutorials
        contents: tutorials/*.ipynb
      - 00_api.ipynb
      - 01_command_line.ipynb
      - 02_architecture.ipynb
      - section: Core
        contents: core/*.ipynb
      - section: Inputs
        contents: inputs/*.ipynb
      - section: Rules
        contents: rules/*.ipynb
      - section: Learners
        contents: learners/*.ipynb
      - section: Methods
        contents: methods/*.ipynb
      - section: Evaluation
        contents: evaluation/*.ipynb
      - section: Views
        contents: views/*.ipynb
      - section: Results
        contents: results/*.ipynb
      - 03_contributing.ipynb
      - 04_first_release.ipynb
