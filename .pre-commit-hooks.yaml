# Both hooks look at every tracked page: a figure also goes stale when only its game file changes.
- id: threecard-sync
  name: refresh threecard figures
  entry: sh -c 'git ls-files -z "*.md" "*.html" | xargs -0 -r threecard sync'
  language: python
  always_run: true
  pass_filenames: false
- id: threecard-sync-check
  name: check that threecard figures are fresh
  entry: sh -c 'git ls-files -z "*.md" "*.html" | xargs -0 -r threecard sync --check'
  language: python
  always_run: true
  pass_filenames: false
