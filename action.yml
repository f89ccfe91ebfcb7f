name: usher
description: Gives the verdict that a Kubernetes cluster would give, annotates the pull request, and writes a job summary
branding: {icon: check-circle, color: blue}

inputs:
  paths:
    description: Files and folders to check, one a line
    default: "."
  base:
    description: A Git revision whose manifests are the old objects. It must have been fetched
    default: ""
  new-only:
    description: With `base`, report and fail on only what the change brings. Set it to `true`
    default: "false"
  packs:
    description: Run the packs that usher.yaml names. They are code, which a pull request can bring. Set it to `true`
    default: "false"
  args:
    description: More arguments for `usher check`, one a line
    default: ""

runs:
  using: composite
  steps:
    - name: Build usher
      shell: bash
      run: npm ci --prefix "$GITHUB_ACTION_PATH" --include=dev --no-audit --no-fund
    - name: Check
      shell: bash
      # Through the environment, so that no input becomes shell code.
      env:
        USHER_PATHS: ${{ inputs.paths }}
        USHER_BASE: ${{ inputs.base }}
        USHER_NEW_ONLY: ${{ inputs.new-only }}
        USHER_PACKS: ${{ inputs.packs }}
        USHER_ARGS: ${{ inputs.args }}
      run: |
        words=()
        if [ -n "$GITHUB_STEP_SUMMARY" ]; then words+=("--summary-file=$GITHUB_STEP_SUMMARY"); fi
        if [ -n "$USHER_BASE" ] && [ "$USHER_NEW_ONLY" = true ]; then words+=(--new-only); fi
        if [ "$USHER_PACKS" != true ]; then words+=(--no-config-packs); fi
        while IFS= read -r word; do
          if [ -n "$word" ]; then words+=("$word"); fi
        done <<<"$USHER_ARGS"$'\n'"$USHER_PATHS"
        node "$GITHUB_ACTION_PATH/bin/usher.js" check --output github ${USHER_BASE:+"--base=$USHER_BASE"} "${words[@]}"
