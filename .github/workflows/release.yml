name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      # The consumer builds clone this checkout, which Cargo cannot do if it is shallow.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - name: Check that the tag, the version and the changelog agree
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -Fx "version = \"$version\"" Cargo.toml || { echo "Cargo.toml is not at $version"; exit 1; }
          grep -Fx "## $version" CHANGELOG.md || { echo "CHANGELOG.md has no section for $version"; exit 1; }
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: ./.github/actions/data
      - run: .ci/install libc6-armhf-cross wine wine64 emscripten cmake
      - run: cargo xtask platforms --run
      - run: cargo xtask package
      - run: cargo xtask test --dist
      - run: cargo xtask test --dist wine consumers
      - name: Write checksums
        working-directory: dist
        run: sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  # The libraries that users get are cross-built, so each desktop one is also run on its own system.
  try-package:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, windows-latest, windows-11-arm, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: cargo xtask test --dist c nuget demo

  playground:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: ./.github/actions/data
      - run: .ci/install chromium
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask test playground
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/playground

  publish-playground:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  release:
    needs: [test, try-package, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Release, with this version's part of the changelog
        run: |
          awk -v heading="## ${GITHUB_REF_NAME#v}" '/^## / { wanted = $0 == heading; next } wanted' CHANGELOG.md |
            gh release create "$GITHUB_REF_NAME" dist/* --notes-file -
      - name: Publish the branch that Unity's package manager installs from
        run: |
          if git fetch origin upm; then
            git worktree add -B upm ../upm FETCH_HEAD
            git -C ../upm rm -rq .
          else
            git worktree add --orphan -b upm ../upm
          fi
          tar -xzf dist/com.igra.core-*.tgz -C ../upm --strip-components 1
          cd ../upm
          git add --all
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit -m "Release $GITHUB_REF_NAME"
          git tag "upm/$GITHUB_REF_NAME"
          git push origin refs/heads/upm "refs/tags/upm/$GITHUB_REF_NAME"
