# Add to .gitlab-ci.yml, and set the variable USHER_GIT_URL to usher's repository, as git+https://…
usher:
  image: node:20
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  # A pack is code, and a merge request can bring its own. Drop --no-config-packs only if you trust every author.
  script:
    - npm install --prefix /tmp/usher "$USHER_GIT_URL"
    - /tmp/usher/node_modules/.bin/usher check deploy --no-config-packs --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --output gitlab > usher.json
  artifacts:
    when: always
    reports:
      codequality: usher.json
