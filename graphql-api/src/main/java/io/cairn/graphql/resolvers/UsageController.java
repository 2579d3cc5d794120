package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.history.HistoryCoverage;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.usage.Usage;
import io.cairn.catalog.usage.UsageDetails;
import io.cairn.catalog.usage.Usages;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** What the query history tells: usage, and its own coverage. */
@Controller
final class UsageController {
    /** The usage of one asset, and the way to its details. */
    public record UsageOf(
            Subject subject,
            long id,
            long queryCount,
            long userCount,
            long writeCount,
            @Nullable Instant lastRead,
            @Nullable Instant lastWrite) {}

    /** Columns or datasets, from some day on. Each has batches of its own. */
    public record Subject(boolean columns, @Nullable LocalDate since) {
        <V> Batch<Long, V> batch(String name, BiFunction<Usages, Set<Long>, Map<Long, V>> read) {
            return new Batch<>(name + " " + this, (cairn, ids) -> {
                Usages all = cairn.catalog().usages();
                return read.apply(since == null ? all : all.since(since), ids);
            });
        }

        UsageDetails details(Usages usages) {
            return columns ? usages.columnReads() : usages.datasetReads();
        }
    }

    private static final Batch<Long, HistoryCoverage> COVERAGE = new Batch<>(
            "historyCoverage",
            (cairn, ids) -> HistoryCoverage.of(cairn.catalog().database(), ids));

    private final Catalog catalog;

    UsageController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    Connection<Dataset> unreadDatasets(@Argument @Nullable String source, Paging paging) {
        long after = Objects.requireNonNullElse(paging.after(Long::valueOf), 0L);
        Optional<Long> sourceId = Optional.ofNullable(source)
                .flatMap(name -> catalog.assets().container(Fqn.of(name)))
                .map(Container::id);
        return source != null && sourceId.isEmpty()
                ? paging.empty()
                : paging.keyed(catalog.usages().unread(sourceId.orElse(null), after, paging.size()), Dataset::id);
    }

    @SchemaMapping
    CompletableFuture<@Nullable HistoryCoverage> historyCoverage(Container container, Loaders loaders) {
        return loaders.load(COVERAGE, container.sourceId());
    }

    @SchemaMapping(field = "usage")
    CompletableFuture<@Nullable UsageOf> datasetUsage(Dataset dataset, Loaders loaders) {
        return usage(new Subject(false, null), dataset.id(), loaders);
    }

    @SchemaMapping
    CompletableFuture<@Nullable UsageOf> recentUsage(Dataset dataset, @Argument int days, Loaders loaders) {
        if (days < 1) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "`days` must be 1 or more, not " + days + ".");
        }
        return usage(new Subject(false, LocalDate.now(ZoneOffset.UTC).minusDays(days - 1L)), dataset.id(), loaders);
    }

    @SchemaMapping(field = "usage")
    CompletableFuture<@Nullable UsageOf> columnUsage(Column column, Loaders loaders) {
        return usage(new Subject(true, null), column.id(), loaders);
    }

    private static CompletableFuture<@Nullable UsageOf> usage(Subject subject, long id, Loaders loaders) {
        Batch<Long, Usage> batch = subject.batch("usage", subject.columns() ? Usages::ofColumns : Usages::ofDatasets);
        return loaders.load(batch, id)
                .thenApply(usage -> usage == null
                        ? null
                        : new UsageOf(
                                subject,
                                id,
                                usage.queryCount(),
                                usage.userCount(),
                                usage.writeCount(),
                                usage.lastRead(),
                                usage.lastWrite()));
    }

    @SchemaMapping(typeName = "Usage")
    CompletableFuture<List<Usage.Day>> days(UsageOf usage, Paging paging, Loaders loaders) {
        int most = paging.size();
        Subject subject = usage.subject();
        return loaders.load(
                        subject.batch(
                                "usageDays",
                                (usages, ids) -> subject.details(usages).days(ids)),
                        usage.id())
                .thenApply(days -> days.subList(Math.max(0, days.size() - most), days.size()));
    }

    @SchemaMapping(typeName = "Usage")
    CompletableFuture<List<Usage.User>> topUsers(UsageOf usage, Paging paging, Loaders loaders) {
        int most = paging.size();
        Subject subject = usage.subject();
        return loaders.load(
                subject.batch(
                        "topUsers " + most,
                        (usages, ids) -> subject.details(usages).topUsers(ids, most)),
                usage.id());
    }

    @SchemaMapping(typeName = "Usage")
    CompletableFuture<List<Usage.Query>> topQueries(UsageOf usage, Paging paging, Loaders loaders) {
        int most = paging.size();
        Subject subject = usage.subject();
        return loaders.load(
                subject.batch(
                        "topQueries " + most,
                        (usages, ids) -> subject.details(usages).topQueries(ids, most)),
                usage.id());
    }

    @SchemaMapping(typeName = "Usage")
    CompletableFuture<List<Usage.Join>> joins(UsageOf usage, Paging paging, Loaders loaders) {
        int most = paging.size();
        return loaders.load(
                usage.subject().batch("joins " + most, (usages, ids) -> usages.joins(ids, most)), usage.id());
    }

    @SchemaMapping(typeName = "UsageJoin")
    CompletableFuture<Column> column(Usage.Join join, Loaders loaders) {
        return loaders.load(Reads.COLUMN, join.columnId());
    }

    @SchemaMapping(typeName = "UsageJoin")
    CompletableFuture<Column> otherColumn(Usage.Join join, Loaders loaders) {
        return loaders.load(Reads.COLUMN, join.otherColumnId());
    }
}
