# Profiles a Go benchmark before and after a pull request, comments with the regressions, and attaches the report.
# Copy it to .github/workflows/. For another language, change the two steps that build and record.
name: Profile

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  compare:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: new
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: new/go.mod
          cache-dependency-path: new/go.sum
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm install --global flamelet

      - name: Build both sides
        run: |
          for side in base new; do
            go test -C "$side" -c -trimpath -o "$PWD/$side.test" .
            mkdir -p "profiles/$side"
          done

      # The sides take turns on one machine, so that a drift in its speed falls on both. A fixed number of iterations
      # makes each run the same work. Choose it so that a run takes ten seconds or more.
      - name: Record both sides
        run: |
          for run in 1 2 3; do
            for side in base new; do
              "./$side.test" -test.run '^$' -test.bench . -test.benchtime 100000x \
                -test.cpuprofile "profiles/$side/$run.pb.gz"
            done
          done

      - name: Compare
        id: compare
        run: |
          flamelet report --base profiles/base profiles/new --same-work -o report.html
          status=0
          flamelet diff profiles/base profiles/new --same-work --fail-above 5 --markdown > comment.md || status=$?
          cat comment.md >> "$GITHUB_STEP_SUMMARY"
          echo "status=$status" >> "$GITHUB_OUTPUT"
          # 3 is a regression, which fails the job once it has been reported.
          [ "$status" -eq 0 ] || [ "$status" -eq 3 ]

      - uses: actions/upload-artifact@v4
        id: report
        with:
          name: flamelet-report
          path: report.html

      # A pull request from a fork has a read-only token, and gets only the job's summary.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
          REPORT: ${{ steps.report.outputs.artifact-url }}
        run: |
          printf '\n[Download the report](%s)\n' "$REPORT" >> comment.md
          gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none

      - name: Fail on a regression
        if: steps.compare.outputs.status == '3'
        run: exit 1
