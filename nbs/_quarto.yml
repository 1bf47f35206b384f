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
      - 05_introduction.ipynb
      - section: The seven methods
        contents:
          - methods/10_compact.ipynb
          - methods/01_pedagogical.ipynb
          - methods/04_layerwise.ipynb
          - layers/08_trace.ipynb
          - methods/05_deepred.ipynb
          - methods/06_clausewise.ipynb
          - methods/13_esvm.ipynb
          - methods/14_structured.ipynb
          - groups/03_grouping.ipynb
          - methods/31_cuts.ipynb
          - methods/23_choosing.ipynb
      - section: Judging rules
        contents:
          - evaluation/00_measures.ipynb
          - evaluation/22_subgroups.ipynb
          - evaluation/20_diff.ipynb
          - evaluation/23_differences.ipynb
          - evaluation/06_checking.ipynb
          - evaluation/10_audit.ipynb
          - evaluation/18_attribution.ipynb
          - evaluation/11_recurrence.ipynb
          - evaluation/12_guarantees.ipynb
          - evaluation/17_held_out.ipynb
          - evaluation/21_anchors.ipynb
          - evaluation/07_counterfactuals.ipynb
          - evaluation/04_changes.ipynb
          - evaluation/19_group_changes.ipynb
          - evaluation/08_frontier.ipynb
          - evaluation/03_comparison.ipynb
          - evaluation/05_stability.ipynb
          - methods/24_planted.ipynb
          - methods/27_planted_numbers.ipynb
          - methods/29_planted_groups.ipynb
          - methods/28_hard_cases.ipynb
          - methods/30_texts.ipynb
      - section: Results
        contents:
          - results/02_compact.ipynb
          - results/16_groups.ipynb
          - results/13_peers.ipynb
          - results/11_budgets.ipynb
          - results/15_queries.ipynb
          - results/12_speed.ipynb
          - results/05_ablation.ipynb
          - results/06_numbers.ipynb
          - results/14_networks.ipynb
          - results/03_methods.ipynb
          - results/17_traces.ipynb
          - results/04_svms.ipynb
          - results/18_texts.ipynb
          - results/19_anchors.ipynb
          - results/07_sign_off.ipynb
          - results/01_thesis.ipynb
          - results/09_grid_search.ipynb
          - results/00_learner.ipynb
          - results/08_noisy_labels.ipynb
          - results/10_at_size.ipynb
      - section: Reference
        contents:
          - 00_api.ipynb
          - 01_command_line.ipynb
          - methods/25_as_they_come.ipynb
          - methods/26_frameworks.ipynb
          - 06_bibliography.ipynb
      - section: "Appendix: the internals"
        contents:
          - 02_architecture.ipynb
          - 03_contributing.ipynb
          - section: Steps of the methods
            contents:
              - methods/00_budgets.ipynb
              - methods/11_refinement.ipynb
              - methods/12_ranges.ipynb
              - methods/20_extract.ipynb
              - methods/21_contract.ipynb
              - methods/22_rule_extractor.ipynb
          - section: Steps of compact
            contents: compact/*.ipynb
          - section: Finding groups
            contents:
              - groups/00_slopes.ipynb
              - groups/01_clustering.ipynb
              - groups/02_weights.ipynb
          - section: Hidden layers
            contents:
              - layers/00_decomposition.ipynb
              - layers/01_substitution.ipynb
              - layers/02_thinning.ipynb
              - layers/03_counting.ipynb
              - layers/04_shortening.ipynb
              - layers/05_readings.ipynb
              - layers/06_paths.ipynb
              - layers/07_traces.ipynb
          - section: C5.0
            contents: c50/*.ipynb
          - section: Fitting
            contents: fitting/*.ipynb
          - section: Formats
            contents: formats/*.ipynb
          - section: Rules
            contents: rules/*.ipynb
          - section: Models
            contents: models/*.ipynb
          - section: Tables
            contents: tables/*.ipynb
          - section: Running studies
            contents:
              - evaluation/01_training.ipynb
              - evaluation/02_results_folders.ipynb
          - section: The benchmark
            contents:
              - evaluation/09_benchmark.ipynb
              - evaluation/13_mixed_tables.ipynb
              - evaluation/16_harder_tasks.ipynb
              - evaluation/14_scoring.ipynb
              - evaluation/15_figures.ipynb
          - section: Views
            contents: views/*.ipynb
          - section: Core
            contents: core/*.ipynb
