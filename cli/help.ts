export const help = `Flamelet reads profiles (folded stacks, pprof, perf script, .cpuprofile, speedscope, Chrome
traces, flame graph SVGs), traces (OTLP, Jaeger, Zipkin, Datadog, OpenTelemetry's console
exporters), and its own snapshots and reports, gzipped or not.

Usage:
  flamelet FILE...             opens them in a browser, with no server
  flamelet info FILE...        the format, metrics, labels or services, and warnings
  flamelet top FILE...         functions by their self value
  flamelet tree FILE...        the call tree; or one function's callers, callees and lines
  flamelet findings FILE...    what stands out, and what it usually means
  flamelet diff BASE NEW       what changed beyond the noise, and the regressions
  flamelet trace FILE...       one trace: its findings, services and spans
  flamelet report FILE... -o X.html
                               one HTML file with the viewer and the data in it
  flamelet convert FILE... --to folded|pprof|speedscope|svg|csv|snapshot -o X

Several files are merged, and - is standard input.

For every command:
  --json                 print one JSON value, with numbers unrounded
  --correct-skew         move spans that start before their parent in another service
  -h, --help, --version

For all but trace (spans are folded into one profile):
  --metric NAME          the default is the file's own; spans have execution, critical, spans, errors
  --unit UNIT            what a folded file's weights are, such as microseconds
  --by GROUPING          function (the default), raw, line, file or package
  --where SELECTOR       only some samples: 'region="eu", size>=4096'
  --range FROM..TO       only some seconds from the start, where samples have times: 1.5..3
  --group-by-label KEY   a label's values as root frames
  --focus NAME           only the stacks that reach this function, from there down
  --focus-subtree PATH   the same for one call: 'main;serve;parse'
  --merge PATTERN        merge the functions that match into their callers
  --keep PATTERN         merge all the others
  --drop PATTERN         drop the stacks that hold a match
  --hide-std             merge the standard library into its callers
  --collapse-recursion   a function that calls itself is one frame
  --split KEY            for spans: a frame of its own for each value of a label
  A pattern is text, or /regex/. Transforms apply in the order given.

For top, tree, diff and trace:
  --limit N              at most N rows, 0 for all

For tree:
  --invert               leaves as roots
  --function NAME        its callers, callees and cost by line

For diff, report, convert and opening:
  --base FILE            a recording of the base; repeat it for several
  --base-where SELECTOR  the base's samples (default: as --where)
  --base-range FROM..TO  the base's seconds (default: as --range)
  --slowest              for spans: the slowest requests against the typical ones
  --scale SCALE          typical, typical-other, share, rate or none

For diff:
  --fail-above PERCENT   exit with 3 if a regression is more than this of the base
  --markdown             print Markdown, for a pull request

For trace:
  --id ID                which trace (default: the longest)

For report, convert and opening:
  -o, --output FILE      where to write, or - for standard output
  --title TEXT, --note TEXT
  --search TEXT, --invert, --id ID
                         more of the view
  --redact               leave out span attributes, label values and file paths
  A report or a snapshot holds all the data, and opens on the view that the flags give.

Exit status: 0 done, 1 bad input, 2 bad usage, 3 a regression past --fail-above.
`;
