package io.cairn.app.output;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.usage.Usage;
import io.cairn.catalog.usage.UsageDetails;
import io.cairn.catalog.usage.Usages;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much a dataset or column is used, by whom and with which statements. */
final class UsageSection implements AssetPage.Section {
    private static final int MOST_LISTED = 5;

    private final @Nullable Usage usage;
    private final List<Usage.Day> days;
    private final List<Usage.User> users;
    private final List<Usage.Query> queries;
    private final List<Usage.Join> joins;
    private final Map<Long, Column> joined;

    UsageSection(Catalog catalog, Asset asset) {
        Usages usages = catalog.usages();
        long id = asset.id();
        usage = (asset instanceof Dataset ? usages.ofDatasets(List.of(id)) : usages.ofColumns(List.of(id))).get(id);
        List<Long> ids = usage == null ? List.of() : List.of(id);
        UsageDetails details = asset instanceof Dataset ? usages.datasetReads() : usages.columnReads();
        days = details.days(ids).getOrDefault(id, List.of());
        users = details.topUsers(ids, MOST_LISTED).getOrDefault(id, List.of());
        queries = details.topQueries(ids, MOST_LISTED).getOrDefault(id, List.of());
        joins = usages.joins(ids, MOST_LISTED).getOrDefault(id, List.of());
        joined = catalog.columns()
                .byIds(joins.stream()
                        .flatMap(join -> Stream.of(join.columnId(), join.otherColumnId()))
                        .toList());
    }

    @Override
    public void print(Terminal terminal) {
        if (usage == null) {
            return;
        }
        TextTable facts = new TextTable();
        String readers = usage.userCount() == 0 ? "" : " by " + Words.count(usage.userCount(), "user");
        facts.add(Words.count(usage.queryCount(), "read") + readers, last(usage.lastRead()));
        if (usage.lastWrite() != null) {
            facts.add(Words.count(usage.writeCount(), "write"), last(usage.lastWrite()));
        }
        facts.printSection(terminal, "Usage");
        printTop(terminal, "Top users", users, Usage.User::queryCount, Usage.User::name);
        printTop(terminal, "Top queries", queries, Usage.Query::queryCount, query -> Words.excerpt(query.sql(), 110));
        printTop(
                terminal,
                "Common joins",
                joins,
                Usage.Join::queryCount,
                join -> column(join.columnId()).name() + " = "
                        + column(join.otherColumnId()).fqn());
    }

    private static String last(@Nullable Instant time) {
        return time == null ? "" : "last at " + time.truncatedTo(ChronoUnit.SECONDS);
    }

    private static <T> void printTop(
            Terminal terminal, String title, List<T> items, ToLongFunction<T> count, Function<T, String> text) {
        TextTable table = new TextTable();
        items.forEach(item -> table.add(Words.number(count.applyAsLong(item)), text.apply(item)));
        table.printSection(terminal, title);
    }

    private Column column(long id) {
        return requireNonNull(joined.get(id));
    }

    @Override
    public void addTo(JsonObject json) {
        json.with("usage", usage == null ? null : toJson(usage));
    }

    private JsonObject toJson(Usage known) {
        return counted(known.queryCount())
                .with("userCount", known.userCount())
                .with("writeCount", known.writeCount())
                .with("lastRead", known.lastRead())
                .with("lastWrite", known.lastWrite())
                .with(
                        "days",
                        days.stream()
                                .map(day -> counted(day.queryCount())
                                        .with("userCount", day.userCount())
                                        .with("date", day.date().toString()))
                                .toList())
                .with(
                        "topUsers",
                        users.stream()
                                .map(user -> counted(user.queryCount()).with("name", user.name()))
                                .toList())
                .with(
                        "topQueries",
                        queries.stream()
                                .map(query -> counted(query.queryCount()).with("sql", query.sql()))
                                .toList())
                .with(
                        "joins",
                        joins.stream()
                                .map(join -> counted(join.queryCount())
                                        .with("column", column(join.columnId()).fqn())
                                        .with(
                                                "otherColumn",
                                                column(join.otherColumnId()).fqn()))
                                .toList());
    }

    private static JsonObject counted(long queries) {
        return new JsonObject().with("queryCount", queries);
    }
}
