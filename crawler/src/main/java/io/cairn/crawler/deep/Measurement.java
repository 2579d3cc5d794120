package io.cairn.crawler.deep;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.ColumnProfile.Withheld;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.profiler.statistics.TableProfile;
import io.cairn.profiler.statistics.TableProfiler;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The profiler's result in the catalog's terms.
 *
 * @param failures by column name, why figures are missing
 */
record Measurement(DatasetProfile dataset, List<ColumnProfile> columns, Map<String, String> failures) {
    /** Asks for the values of only those columns that are checked and not sensitive. */
    static Measurement take(TableProfiler profiler, Target target, Set<Long> sensitive, Set<Long> checked) {
        TableProfile table =
                profiler.profile(name -> sensitive.contains(target.idOf(name)) || !checked.contains(target.idOf(name)));
        DatasetProfile dataset = new DatasetProfile(
                Instant.now(), table.rows(), table.rowsExact(), table.estimated(), table.sampledRows());
        Map<String, ColumnProfile> columns = new HashMap<>();
        table.failures()
                .forEach((name, problem) -> columns.put(
                        name, new ColumnProfile(target.idOf(name), dataset, null, null, null, problem, Figures.NONE)));
        for (var column : table.columns()) {
            columns.put(
                    column.name(),
                    new ColumnProfile(
                            target.idOf(column.name()),
                            dataset,
                            column.nulls(),
                            column.distinct(),
                            null,
                            table.failures().get(column.name()),
                            figures(column)));
        }
        return new Measurement(
                dataset,
                columns.values().stream()
                        .map(column -> restrict(column, sensitive, checked))
                        .toList(),
                table.failures());
    }

    private static ColumnProfile restrict(ColumnProfile column, Set<Long> sensitive, Set<Long> checked) {
        if (sensitive.contains(column.columnId())) {
            return column.withholding(Withheld.SENSITIVE);
        }
        return checked.contains(column.columnId()) || !column.mayHaveValues()
                ? column
                : column.withholding(Withheld.UNCHECKED);
    }

    private static Figures figures(io.cairn.profiler.statistics.ColumnProfile column) {
        var lengths = column.lengths();
        return new Figures(
                column.min(),
                column.max(),
                text(column.mean()),
                text(column.deviation()),
                column.unmeasured(),
                lengths == null ? null : new Figures.Lengths(lengths.min(), lengths.max(), lengths.mean()),
                column.quantiles().stream()
                        .map(item -> new Figures.Quantile(item.percent(), item.value()))
                        .toList(),
                column.histogram().stream()
                        .map(item -> new Figures.Bucket(item.from(), item.to(), item.count()))
                        .toList(),
                column.frequentValues().stream()
                        .map(item -> new Figures.FrequentValue(item.value(), item.count()))
                        .toList());
    }

    private static @Nullable String text(@Nullable BigDecimal number) {
        return number == null ? null : number.stripTrailingZeros().toPlainString();
    }
}
