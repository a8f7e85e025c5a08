name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: cargo xtask test

  package:
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo xtask platforms
      - run: cargo xtask package
      - name: Write checksums
        working-directory: dist
        run: sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  # The libraries that users get are cross-built, so each is also run on its own system.
  try-package:
    needs: package
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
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
      - run: dotnet restore tests/consumers/dotnet --source "${{ github.workspace }}/dist"
      - run: dotnet run --no-restore --project tests/consumers/dotnet

  release:
    needs: [test, try-package]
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
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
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
