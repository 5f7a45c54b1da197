# The checks of the git hooks, on a machine that no agent controls. Repository variables:
#   MIG_INSTALL  a shell command that puts mig on PATH, unless the runner has it
#   MIG_RUNNER   the label of a runner with the SDKs and devices that mig.json's commands need
<%- if .Checkout %>
#   MIG_ANDROID_REPOSITORY  the Android project, as OWNER/NAME; a private one needs the secret MIG_ANDROID_TOKEN
#   MIG_ANDROID_REF         the branch or commit that is being migrated
<%- end %>
name: mig
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    # A fork's code must not run on a runner of your own.
    runs-on: ${{ !github.event.pull_request.head.repo.fork && vars.MIG_RUNNER || 'ubuntu-latest' }}
    defaults:
      run:
        shell: bash
    env:
      PROJECT: <% .Dir %>
    steps:
      - uses: actions/checkout@v4
        with:
          path: project
          fetch-depth: 0
          persist-credentials: false
<%- if .Checkout %>
      - name: Name the Android repository
        if: ${{ !vars.MIG_ANDROID_REPOSITORY }}
        run: echo "::error::Set the repository variable MIG_ANDROID_REPOSITORY" && exit 1
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.MIG_ANDROID_REPOSITORY }}
          ref: ${{ vars.MIG_ANDROID_REF }}
          token: ${{ secrets.MIG_ANDROID_TOKEN || github.token }}
          path: android-checkout
          persist-credentials: false
      - name: Put the Android project where mig.json expects it
        env:
          ANDROID: <% .Checkout %>
        run: |
          cd "project/$PROJECT"
          mkdir -p "$(dirname "$ANDROID")"
          [ "$ANDROID" -ef "$GITHUB_WORKSPACE/android-checkout" ] || ln -s "$GITHUB_WORKSPACE/android-checkout" "$ANDROID"
<%- end %>
      - name: Install mig
        env:
          MIG_INSTALL: ${{ vars.MIG_INSTALL }}
        run: |
          if [ -n "$MIG_INSTALL" ]; then
            eval "$MIG_INSTALL"
          elif ! command -v mig; then
            echo "::error::Set the repository variable MIG_INSTALL" && exit 1
          fi
      - name: Lint
        run: mig -C "project/$PROJECT" lint
      - name: Check as before a push
        run: mig -C "project/$PROJECT" hook git pre-push
      - name: Check as before a commit
        run: |
          cd "project/$PROJECT"
          # The hook runs lint_cmd and typecheck_cmd only when more than documents is staged.
          echo >> mig.json
          git add mig.json
          mig hook git pre-commit
