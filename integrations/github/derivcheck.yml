# Copy this file to .github/workflows/, and commit the archive as Vendor/derivcheck.tar.gz. The
# workflow needs no secret, variable or write access to check a pull request from a fork.
name: derivcheck

on:
  push:
    branches: [main]
  pull_request:

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - name: Install derivcheck
        run: |
          tar -xzf Vendor/derivcheck.tar.gz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/derivcheck/bin" >>"$GITHUB_PATH"

      # If the package has remote dependencies, run `swift package resolve` first.
      - name: Check
        run: derivcheck check --format github --output sarif=derivcheck.sarif

      # A pull request from a fork has a read-only token. It still gets the annotations above.
      - name: Upload to code scanning
        if: ${{ !cancelled() && hashFiles('derivcheck.sarif') != '' && !github.event.pull_request.head.repo.fork }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: derivcheck.sarif
          category: derivcheck
