package io.cairn.lineage.resolve;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.Role;
import io.cairn.lineage.resolve.Lineage.Trace;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.tree.Effect;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the sources of one value. */
final class Sources {
    private final Map<ColumnName, Trace> traces = new LinkedHashMap<>(4);
    private Set<AmbiguousColumn> ambiguous = Set.of();
    private Effect strongest = Effect.NONE;
    private Role inheritedRole = Role.COPY;
    private @Nullable Span inheritedSpan;

    void add(Lineage value, Effect effect) {
        value.sources()
                .forEach((column, trace) -> add(
                        column,
                        effect == Effect.NONE ? trace : new Trace(trace.effect().then(effect), trace.span())));
        if (!value.ambiguous().isEmpty()) {
            ambiguous = new LinkedHashSet<>(ambiguous);
            ambiguous.addAll(value.ambiguous());
        }
        if (inheritedSpan == null || value.role().compareTo(inheritedRole) > 0) {
            inheritedSpan = value.span();
        }
        inheritedRole = stronger(inheritedRole, value.role());
        note(effect);
    }

    void add(ColumnName column, Trace trace) {
        traces.merge(column, trace, (first, second) -> {
            Effect effect = first.effect().or(second.effect());
            return new Trace(effect, first.effect().role() == effect.role() ? first.span() : second.span());
        });
    }

    /** Notes an operation, which counts for the role even if no column passes through it. */
    void note(Effect effect) {
        strongest = strongest.or(effect);
    }

    /** Whether the expression itself aggregates, as opposed to using a value that was aggregated before. */
    boolean aggregates() {
        return strongest.role() == Role.AGGREGATE;
    }

    /** The value, as given by the expression at the span. A plain copy keeps the expressions behind it. */
    Lineage toLineage(@Nullable Span span) {
        boolean computed = strongest != Effect.NONE;
        if (span != null) {
            traces.replaceAll(
                    (column, trace) -> computed || trace.span() == null ? new Trace(trace.effect(), span) : trace);
        }
        Span shown = span != null && (computed || inheritedSpan == null) ? span : inheritedSpan;
        return new Lineage(traces, ambiguous, stronger(inheritedRole, strongest.role()), shown);
    }

    private static Role stronger(Role first, Role second) {
        return first.compareTo(second) >= 0 ? first : second;
    }
}
