name: build

# A tag such as core-v0.2.0 builds that one package.
on:
  push:
    tags: ["*-v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Build the tagged package, if the tag names its version
        run: |
          package=ai-rpg-engine-${GITHUB_REF_NAME%-v*}
          test "$(uv version --short --frozen --package "$package")" = "${GITHUB_REF_NAME##*-v}"
          uv build --package "$package"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ github.ref_name }}
          path: dist/
