name: Release

# Raise the version in package.json, bundle, merge, and then run this on the default branch.
on: workflow_dispatch

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - name: Refuse any other branch
        if: github.ref_name != github.event.repository.default_branch
        run: exit 1
      - uses: actions/checkout@v7
      - name: Tag the version and move the major tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(jq -r .version package.json)
          major=${version%%.*}
          # Versions before 1.0 are served as v1 too.
          moving=v$((major > 1 ? major : 1))
          git tag "v$version"
          git tag --force "$moving"
          # A version that is already out fails the push, and then neither tag moves.
          git push --atomic origin "refs/tags/v$version" "+refs/tags/$moving"
          gh release create "v$version" --verify-tag --generate-notes
