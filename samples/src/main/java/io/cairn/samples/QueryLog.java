package io.cairn.samples;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Invents who ran which of the warehouse's statements, and when. */
final class QueryLog {
    static final String DATABASE = "warehouse";

    private static final int DAYS = 14;
    private static final long SEED = 1871;
    private static final List<String> ANALYSTS = List.of("amara", "jonas", "mei", "rafael");
    private static final Set<DayOfWeek> WEEKEND = Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);

    private record Entry(String query, Instant time, String user, String session, String schema) {
        String toJson() {
            String text = query.replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\r", "")
                    .replace("\n", "\\n");
            return "{\"query\":\"%s\",\"time\":\"%s\",\"user\":\"%s\",\"session\":\"%s\",\"database\":\"%s\",\"schema\":\"%s\"}"
                    .formatted(text, time, user, session, DATABASE, schema);
        }
    }

    private final List<String> nightly = Scripts.statements("nightly");
    private final List<String> dashboard = Scripts.statements("dashboard");
    private final List<String> questions = Scripts.statements("questions");
    private final Random random = new Random(SEED);
    private final List<Entry> entries = new ArrayList<>();
    private final Instant end;
    private int sessions;

    private QueryLog(Instant end) {
        this.end = end;
    }

    static List<String> linesBefore(Instant end) {
        QueryLog log = new QueryLog(end);
        for (int daysAgo = DAYS - 1; daysAgo >= 0; daysAgo--) {
            log.addDay(end.truncatedTo(ChronoUnit.DAYS).minus(daysAgo, ChronoUnit.DAYS));
        }
        return log.entries.stream()
                .sorted(Comparator.comparing(Entry::time))
                .map(Entry::toJson)
                .toList();
    }

    private void addDay(Instant midnight) {
        addSession("etl", "main", midnight.plus(2, ChronoUnit.HOURS), nightly, 5);
        addSession("dashboards", "mart", midnight.plus(6, ChronoUnit.HOURS), dashboard, 2);
        if (WEEKEND.contains(midnight.atOffset(ZoneOffset.UTC).getDayOfWeek())) {
            return;
        }
        for (String analyst : ANALYSTS) {
            Instant start = midnight.plus(8 * 60 + random.nextInt(7 * 60), ChronoUnit.MINUTES);
            List<String> asked =
                    Stream.generate(this::question).limit(2 + random.nextInt(5)).toList();
            addSession(analyst, "mart", start, asked, 600);
        }
    }

    /** Favours the questions at the top of the file, so that some tables are plainly more used than others. */
    private String question() {
        return questions.get(Math.min(random.nextInt(questions.size()), random.nextInt(questions.size())));
    }

    /** A session that would outlast the log is left out whole, so that no build stops halfway. */
    private void addSession(String user, String schema, Instant start, List<String> queries, int longestPauseSeconds) {
        sessions++;
        List<Entry> session = new ArrayList<>();
        Instant time = start;
        for (String query : queries) {
            time = time.plusSeconds(1 + random.nextInt(longestPauseSeconds));
            session.add(new Entry(query, time, user, user + "-" + sessions, schema));
        }
        if (!time.isAfter(end)) {
            entries.addAll(session);
        }
    }
}
