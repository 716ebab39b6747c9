# A figure also goes stale when only its game file changes, so both hooks always run, and --hook
# adds the tracked pages that are not staged.
- id: threecard-sync
  name: refresh threecard figures
  entry: threecard sync --hook threecard-sync
  language: python
  files: (?i)\.(md|mdx|markdown|html?)$
  types: [text]
  always_run: true
  require_serial: true
- id: threecard-sync-check
  name: check that threecard figures are fresh
  entry: threecard sync --check --hook threecard-sync-check
  language: python
  files: (?i)\.(md|mdx|markdown|html?)$
  types: [text]
  always_run: true
  require_serial: true
