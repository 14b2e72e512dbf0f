# Copy this to .github/workflows/ in the repository that holds hosts.txt, approved/ and pins/.
# Set the variable ROBOTSMITH_GIT_URL to where your copy of Robotsmith is, and the secret WEBHOOK to your chat's address.
name: Watch robots.txt

on:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  watch:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/robotsmith
          key: robotsmith-1
      - if: steps.cache.outputs.cache-hit != 'true'
        run: rustup default 1.100 && cargo install --locked --git "$SOURCE" robotsmith
        env:
          SOURCE: ${{ vars.ROBOTSMITH_GIT_URL }}
      - run: robotsmith watch hosts.txt --approved approved ${WEBHOOK:+--webhook "$WEBHOOK"}
        env:
          WEBHOOK: ${{ secrets.WEBHOOK }}
