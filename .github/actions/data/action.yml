name: Published data
description: Downloads the published answers that the tests read, and sets IGRA_DATA.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        .ci/data "$RUNNER_TEMP/data"
        echo "IGRA_DATA=$RUNNER_TEMP/data" >> "$GITHUB_ENV"
