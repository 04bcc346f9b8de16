// A small server-like load for the JFR benchmark: java Orders.java SECONDS
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;
import java.util.stream.*;

public class Orders {
  record Line(String sku, int quantity, long cents) {}

  static final Map<String, Long> sold = new HashMap<>();
  static volatile long sink;

  static List<Line> parse(String order) {
    return Arrays.stream(order.split(";"))
        .filter(Pattern.compile("[a-z]+-\\d+,\\d+").asMatchPredicate())
        .map(line -> line.split(","))
        .map(cells -> new Line(cells[0], Integer.parseInt(cells[1]), cells[0].hashCode() & 4095))
        .collect(Collectors.toList());
  }

  static String invoice(List<Line> lines) {
    return lines.stream()
        .sorted(Comparator.comparing(Line::sku).thenComparingLong(Line::cents))
        .map(line -> String.format("%-12s %3d %8.2f", line.sku(), line.quantity(), line.cents() / 100.0))
        .collect(Collectors.joining("\n"));
  }

  static void book(List<Line> lines) {
    synchronized (sold) {
      for (Line line : lines) sold.merge(line.sku(), line.cents(), Long::sum);
      sink += new TreeMap<>(sold).firstKey().length();
    }
  }

  static void serve(Random random) {
    String order = random.ints(40, 0, 300).mapToObj(id -> "item-" + id + "," + id % 7).collect(Collectors.joining(";"));
    List<Line> lines = parse(order);
    sink += invoice(lines).length();
    book(lines);
  }

  public static void main(String[] args) throws Exception {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(args[0]));
    ExecutorService pool = Executors.newFixedThreadPool(4);
    for (int worker = 0; worker < 4; worker++) {
      Random random = new Random(worker);
      pool.execute(() -> {
        while (System.nanoTime() < end) serve(random);
      });
    }
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.HOURS);
  }
}
