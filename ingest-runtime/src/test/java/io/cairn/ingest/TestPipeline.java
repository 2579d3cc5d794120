package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.load.Strategy;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.loads.MaskRule;
import io.cairn.pipelines.loads.ReadOptions;
import io.cairn.pipelines.loads.TypeHint;
import io.cairn.pipelines.loads.WriteOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.assertj.core.api.AbstractThrowableAssert;

/** A pipeline to set up in a line and run often. */
public final class TestPipeline {
    private final String source;
    private final String sink;
    private final ReadOptions.Builder read;
    private WriteOptions write;
    private String name = "test";

    private TestPipeline(String source, String sourceTable, String sink, String sinkTable) {
        this.source = source;
        this.sink = sink;
        this.read = ReadOptions.builder(sourceTable);
        this.write = WriteOptions.of(sinkTable, Strategy.REPLACE);
    }

    /** It replaces, until told otherwise. */
    public static TestPipeline of(String source, String sourceTable, String sink, String sinkTable) {
        return new TestPipeline(source, sourceTable, sink, sinkTable);
    }

    public static TestPipeline of(MemoryTable source, String sink, String sinkTable) {
        return of(MemoryConnector.ADDRESS, source.name, sink, sinkTable);
    }

    public static TestPipeline of(String source, String sourceTable, MemoryTable sink) {
        return of(source, sourceTable, MemoryConnector.ADDRESS, sink.name);
    }

    public static TestPipeline of(MemoryTable source, MemoryTable sink) {
        return of(source, MemoryConnector.ADDRESS, sink.name);
    }

    /** All that a table holds. */
    public static MemoryTable contents(String address, String table) {
        MemoryTable copy = MemoryTable.of();
        of(address, table, copy).run();
        return copy;
    }

    public TestPipeline named(String value) {
        name = value;
        return this;
    }

    public TestPipeline strategy(Strategy strategy) {
        return write(options -> new WriteOptions(
                options.table(), strategy, options.fullRefresh(), options.maxShrinkPercent(), options.storage()));
    }

    public TestPipeline append() {
        return strategy(Strategy.APPEND);
    }

    public TestPipeline merge(String... key) {
        return strategy(Strategy.MERGE).read(options -> options.primaryKey(List.of(key)));
    }

    public TestPipeline cursor(String column) {
        return read(options -> options.cursor(column));
    }

    public TestPipeline mask(String column, String rule) {
        return read(options -> options.masks(with(options.build().masks(), column, MaskRule.parse(rule))));
    }

    public TestPipeline hint(String column, String type) {
        return read(options -> options.typeHints(with(options.build().typeHints(), column, TypeHint.parse(type))));
    }

    private static <T> Map<String, T> with(Map<String, T> map, String key, T value) {
        Map<String, T> more = new LinkedHashMap<>(map);
        more.put(key, value);
        return more;
    }

    public TestPipeline read(Consumer<ReadOptions.Builder> change) {
        change.accept(read);
        return this;
    }

    public TestPipeline write(UnaryOperator<WriteOptions> change) {
        write = change.apply(write);
        return this;
    }

    public Load open(Consumer<LoadRequest.Builder> change) {
        LoadRequest.Builder request =
                LoadRequest.builder(name, Address.parse(source), read.build(), Address.parse(sink), write);
        change.accept(request);
        return Load.open(MemoryConnector.withBuiltIn(source, sink), request.build());
    }

    public Load open() {
        return open(request -> {});
    }

    public LoadPlan plan() {
        try (Load load = open()) {
            return load.plan();
        }
    }

    public Receipt run(Consumer<LoadRequest.Builder> change) {
        try (Load load = open(change)) {
            return load.run();
        }
    }

    public Receipt run() {
        return run(request -> {});
    }

    /** Checks that a run fails with this code, and gives its message to check further. */
    public AbstractThrowableAssert<?, ?> fails(ErrorCode code) {
        return assertThatThrownBy(this::run)
                .isInstanceOfSatisfying(
                        CairnException.class,
                        failure -> assertThat(failure.code())
                                .as(failure.getMessage())
                                .isEqualTo(code));
    }

    /** A listener that hears only steps. */
    public static LoadListener onStep(Consumer<String> action) {
        return new LoadListener() {
            @Override
            public void step(String step) {
                action.accept(step);
            }
        };
    }
}
