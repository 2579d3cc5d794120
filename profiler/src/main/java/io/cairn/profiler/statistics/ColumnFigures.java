package io.cairn.profiler.statistics;

import io.cairn.profiler.statistics.ColumnProfile.FrequentValue;
import io.cairn.profiler.statistics.ColumnProfile.Lengths;
import io.cairn.profiler.statistics.ColumnProfile.Quantile;
import io.cairn.profiler.statistics.Figure.Part;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Assembles a column's profile from its rows in the result of a profile query. */
record ColumnFigures(ColumnPlan plan, List<Figure> figures, Scale scale) {
    private static final MathContext DIGITS = MathContext.DECIMAL64;

    ColumnProfile profile() {
        Map<Long, Long> frequencies = new HashMap<>();
        all(Part.FREQUENCY).forEach(figure -> frequencies.put(figure.count(0), figure.count(1)));
        long present = sum(Part.FREQUENCY, figure -> figure.count(0) * figure.count(1));
        long measured = sum(Part.BUCKET, bucket -> bucket.count(1));
        Optional<Figure> range = all(Part.RANGE).findFirst();
        Optional<Figure> numbers = range.filter(figure -> plan.family().isNumber());
        return new ColumnProfile(
                plan.name(),
                scale.apply(scale.read() - present),
                DistinctValues.estimate(frequencies, scale.isWhole() ? 1 : (double) scale.read() / scale.rows()),
                all(Part.MIN).findFirst().map(Figure::text).orElse(null),
                all(Part.MAX).findFirst().map(Figure::text).orElse(null),
                numbers.map(figure -> Histogram.tidy(figure.number(2).round(DIGITS)))
                        .orElse(null),
                numbers.isPresent() && measured > 1 ? deviation(measured) : null,
                plan.hasHistogram() ? Long.valueOf(scale.apply(present - measured)) : null,
                range.filter(figure -> plan.hasLengths())
                        .map(figure -> new Lengths(
                                figure.count(0),
                                figure.count(1),
                                figure.number(2).doubleValue()))
                        .orElse(null),
                quantiles(present),
                range.filter(figure -> plan.hasHistogram())
                        .map(figure -> Histogram.of(
                                plan.family(), figure, all(Part.BUCKET).toList(), scale))
                        .orElse(List.of()),
                frequentValues(sum(Part.FREQUENCY, figure -> figure.count(1))));
    }

    private BigDecimal deviation(long measured) {
        BigDecimal squares = all(Part.BUCKET).map(bucket -> bucket.number(2)).reduce(BigDecimal.ZERO, BigDecimal::add);
        return Histogram.tidy(squares.divide(BigDecimal.valueOf(measured - 1), MathContext.DECIMAL128)
                .sqrt(DIGITS));
    }

    private List<Quantile> quantiles(long present) {
        return ProfileQuery.PERCENTS.stream()
                .flatMap(percent -> all(Part.RANK)
                        .filter(rank ->
                                rank.count(0) * 100 < present * percent && rank.count(1) * 100 >= present * percent)
                        .map(rank -> new Quantile(percent, rank.text())))
                .toList();
    }

    /** A value that was seen once is not frequent, and is listed only if the list is then complete. */
    private List<FrequentValue> frequentValues(long distinct) {
        boolean complete = scale.isWhole() && distinct <= ProfileQuery.FREQUENT_VALUES;
        return all(Part.FREQUENT)
                .filter(figure -> complete || figure.count(0) > 1)
                .map(figure -> new FrequentValue(figure.text(), scale.apply(figure.count(0))))
                .sorted(Comparator.comparingLong(FrequentValue::count)
                        .reversed()
                        .thenComparing(FrequentValue::value))
                .toList();
    }

    private long sum(Part part, ToLongFunction<Figure> amount) {
        return all(part).mapToLong(amount).sum();
    }

    private Stream<Figure> all(Part part) {
        return figures.stream().filter(figure -> figure.part() == part);
    }
}
