import io.cairn.testing.warehouse.AccountRecords.Logged;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Crawls a large account on each stand-in in a 512 MB heap, and exits with 1 unless everything arrives, once. */
public final class LargeAccount {
    private static final int TABLES = 200;
    private static final int VIEWS = 12_000;
    private static final int STATEMENTS = 100_000;

    /** Takes an empty folder, then the command that runs Cairn. */
    public static void main(String[] arguments) throws Exception {
        List<String> cairn = List.of(arguments).subList(1, arguments.length);
        boolean whole = true;
        for (Vendor vendor : Vendor.values()) {
            try (StandIn account = new StandIn(vendor)) {
                fill(account, vendor);
                Path home = Files.createDirectories(Path.of(arguments[0], vendor.name()));
                whole &= crawl(account, vendor, cairn, home, STATEMENTS);
                whole &= crawl(account, vendor, cairn, home, 0);
            }
        }
        System.exit(whole ? 0 : 1);
    }

    private static void fill(StandIn account, Vendor vendor) {
        String columns = "id, customer, total, placed, note";
        account.execute("create database big; use database big; create schema s; use schema s;"
                + repeat(
                        TABLES,
                        "create table t# (id int, customer int, total decimal(12, 2), placed date, note string)")
                + repeat(VIEWS, "create view v# as select " + columns + " from t@ where customer = #"));
        Instant start = account.now().minus(Duration.ofDays(6));
        List<String> place = List.of(vendor.fold("big"), vendor.fold("s"));
        account.records()
                .log(IntStream.range(0, STATEMENTS)
                        .mapToObj(number -> Logged.of(
                                number % 10 == 0
                                        ? "insert into big.s.t%d select %s from big.s.v%d where id > %d"
                                                .formatted(number / 10 % TABLES, columns, number % VIEWS, number)
                                        : "select customer, sum(total) from big.s.v%d where id > %d group by customer"
                                                .formatted(number % VIEWS, number),
                                start.plusSeconds(5L * number),
                                place))
                        .toList());
    }

    private static String repeat(int times, String statement) {
        return IntStream.range(0, times)
                .mapToObj(number -> statement.replace("#", "" + number).replace("@", "" + number % TABLES) + ";")
                .collect(Collectors.joining());
    }

    private static boolean crawl(StandIn account, Vendor vendor, List<String> cairn, Path home, long newStatements)
            throws Exception {
        List<String> command = new ArrayList<>(cairn);
        command.addAll(List.of("crawl", account.address(), "--databases", "big", "--deep", "--json"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("CAIRN_HOME", home.toString());
        builder.environment().put("JAVA_OPTS", "-Xmx512m");
        int before = account.received().size();
        Process process = builder.start();
        JsonNode run = JsonMapper.shared().readTree(process.getInputStream());

        List<String> sent = account.received().stream().skip(before).toList();
        long inventory = sent.stream()
                .takeWhile(sql -> !sql.contains("current_timestamp"))
                .count();
        List<Long> counts = List.of(
                count(run, "metadata", "datasets"),
                count(run, "lineage", "viewsUnderstood"),
                count(run, "lineage", "statementsUnderstood"),
                count(run, "usage", "statements"));
        System.out.printf(
                Locale.ROOT,
                "%-10s %,d datasets, %,d views understood, %,d statements for lineage, %,d for usage;"
                        + " %d queries up to the end of the inventory, %,d in all%n",
                vendor,
                counts.get(0),
                counts.get(1),
                counts.get(2),
                counts.get(3),
                inventory,
                sent.size());
        return process.waitFor() == 0
                && counts.equals(List.of((long) TABLES + VIEWS, (long) VIEWS, newStatements, newStatements));
    }

    private static long count(JsonNode run, String stage, String name) {
        return run.path("stages")
                .valueStream()
                .filter(report -> report.path("name").asString().equals(stage))
                .mapToLong(report -> report.path("counts").path(name).asLong(-1))
                .findFirst()
                .orElse(-1);
    }
}
