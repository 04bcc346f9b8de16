// A metrics collector: parses lines, labels and aggregates them, and writes a report.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"math/rand"
	"net/url"
	"os"
	"runtime/pprof"
	"sort"
	"strconv"
	"strings"
	"time"
)

type Point struct {
	Name, Host string
	At         time.Time
	Value      float64
}

type Summary struct {
	Name              string
	Median, Deviation float64
}

var packer, _ = flate.NewWriter(io.Discard, 2)
var history [][]Point

func makeBatch(r *rand.Rand) (lines []string) {
	for i := 0; i < 2000; i++ {
		lines = append(lines, fmt.Sprintf("Disk.Read_%d host=Web%%2D%d&zone=eu 2024-05-01T10:%02d:%02dZ %f", r.Intn(30), r.Intn(50), i/60, i%60, r.Float64()*900))
	}
	return
}

func canonical(name string) string {
	return strings.ToLower(name)
}

func parseHost(query string) string {
	tags, _ := url.ParseQuery(query)
	return canonical(tags.Get("host"))
}

func parsePoint(line string) Point {
	fields := strings.Fields(line)
	at, _ := time.Parse(time.RFC3339, fields[2])
	value, _ := strconv.ParseFloat(fields[3], 64)
	return Point{canonical(fields[0]), parseHost(fields[1]), at, value}
}

func parseBatch(lines []string) (points []Point) {
	for _, line := range lines {
		points = append(points, parsePoint(line))
	}
	return
}

func shardOf(p Point) uint32 {
	h := fnv.New32a()
	fmt.Fprintf(h, "%s/%s", p.Name, p.Host)
	return h.Sum32() % 8
}

func group(points []Point) map[string][]float64 {
	series := map[string][]float64{}
	for _, p := range points {
		key := p.Name + "#" + strconv.Itoa(int(shardOf(p))%2)
		series[key] = append(series[key], p.Value)
	}
	return series
}

func median(values []float64) float64 {
	sorted := append([]float64(nil), values...)
	sort.Slice(sorted, func(i, j int) bool { return sorted[i] < sorted[j] })
	return sorted[len(sorted)/2]
}

func deviation(values []float64) (sum float64) {
	for _, v := range values {
		sum += math.Pow(math.Log1p(v), 1.5)
	}
	return math.Sqrt(sum)
}

func summarize(series map[string][]float64) (all []Summary) {
	for name, values := range series {
		all = append(all, Summary{name, median(values), deviation(values)})
	}
	return
}

func writeCSV(points []Point) []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	for _, p := range points[:800] {
		w.Write([]string{p.Name, p.Host, p.At.Format(time.Kitchen), strconv.FormatFloat(p.Value, 'f', 3, 64)})
	}
	w.Flush()
	return out.Bytes()
}

func pack(data []byte) string {
	var out bytes.Buffer
	packer.Reset(&out)
	packer.Write(data)
	packer.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func report(all []Summary) int {
	text, _ := xml.Marshal(all)
	return len(text)
}

func retain(points []Point) {
	history = append(history, points[:10])
	if len(history) > 20 {
		history = history[1:]
	}
}

func collect(lines []string) int {
	points := parseBatch(lines)
	retain(points)
	return report(summarize(group(points))) + len(pack(writeCSV(points)))
}

func main() {
	file, _ := os.Create(os.Args[1])
	lines := makeBatch(rand.New(rand.NewSource(1)))
	pprof.StartCPUProfile(file)
	done := make(chan int)
	go func() {
		sum := 0
		for i := 0; i < 1000; i++ {
			sum += collect(lines)
		}
		done <- sum
	}()
	<-done
	pprof.StopCPUProfile()
}
