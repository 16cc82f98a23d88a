name: Toolchain
description: Node and a pinned Rust. Each release of Rust has new lints, and another size of wasm.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 26
    - shell: bash
      env:
        RUST: 1.100.1
      run: |
        rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt
        echo "RUSTUP_TOOLCHAIN=$RUST" >> "$GITHUB_ENV"
