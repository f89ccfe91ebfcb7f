# A tag such as v0.2.0 publishes the package, the image and the chart. docs/releasing.md says what must be set up first.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  OCI_REPOSITORY: ${{ vars.OCI_REPOSITORY }}
jobs:
  check:
    uses: ./.github/workflows/ci.yml

  package:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: {node-version: 24}
      - name: Require the tag, the package and the chart to agree
        run: |
          test "v$(node --print 'require("./package.json").version')" = "$GITHUB_REF_NAME"
          grep --quiet --line-regexp "appVersion: ${GITHUB_REF_NAME#v}" deploy/chart/Chart.yaml
      - name: Name the repository, for the provenance and for the links to the rules' pages
        run: |
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm pkg set repository.type=git repository.url="git+$home.git" homepage="$home/blob/$GITHUB_REF_NAME/README.md"
      - run: npm ci
      - run: npm publish --provenance --access public

  image-and-chart:
    needs: package
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Log in
        env:
          OCI_USER: ${{ secrets.OCI_USER }}
          OCI_PASSWORD: ${{ secrets.OCI_PASSWORD }}
        run: |
          docker login "${OCI_REPOSITORY%%/*}" --username "$OCI_USER" --password-stdin <<<"$OCI_PASSWORD"
          helm registry login "${OCI_REPOSITORY%%/*}" --username "$OCI_USER" --password-stdin <<<"$OCI_PASSWORD"
      - name: Publish the image
        run: >-
          docker buildx build --push --platform linux/amd64,linux/arm64 --provenance=true --sbom=true
          --tag "$OCI_REPOSITORY/usher:${GITHUB_REF_NAME#v}" .
      - name: Publish the chart
        run: |
          yq --inplace '.image.repository = strenv(OCI_REPOSITORY) + "/usher"' deploy/chart/values.yaml
          helm package deploy/chart --version "${GITHUB_REF_NAME#v}"
          helm push "usher-${GITHUB_REF_NAME#v}.tgz" "oci://$OCI_REPOSITORY/charts"
