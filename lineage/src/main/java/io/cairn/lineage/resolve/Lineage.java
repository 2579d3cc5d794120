package io.cairn.lineage.resolve;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.Role;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.tree.Effect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one value comes from.
 *
 * @param span the expression that last computed it; null for a table's own column
 */
public record Lineage(
        Map<ColumnName, Trace> sources,
        Set<AmbiguousColumn> ambiguous,
        Role role,
        @Nullable Span span) {
    static final Lineage NONE = new Lineage(Map.of(), Set.of(), Role.COPY, null);

    /** What happened to one source's value on its way, and where last. */
    public record Trace(Effect effect, @Nullable Span span) {
        static final Trace UNTOUCHED = new Trace(Effect.NONE, null);
    }

    static Lineage of(ColumnName column) {
        return new Lineage(Map.of(column, Trace.UNTOUCHED), Set.of(), Role.COPY, null);
    }

    /** A value that is sometimes one of these and sometimes another. */
    static Lineage union(List<Lineage> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        Sources sources = new Sources();
        values.forEach(value -> sources.add(value, Effect.NONE));
        return sources.toLineage(null);
    }

    /** A name that is exactly one of the candidates, and nobody can tell which. */
    static Lineage oneOf(String name, List<Lineage> candidates) {
        Lineage first = candidates.get(0);
        if (candidates.stream().allMatch(first::hasSameOrigins)) {
            return first;
        }
        Lineage all = union(candidates);
        Set<ColumnName> columns = new LinkedHashSet<>(all.sources.keySet());
        all.ambiguous.forEach(inner -> columns.addAll(inner.candidates()));
        return new Lineage(Map.of(), Set.of(new AmbiguousColumn(name, List.copyOf(columns))), Role.COPY, null);
    }

    /** The one column of which this is a plain copy, if there is one. */
    Optional<ColumnName> copiedColumn() {
        return role == Role.COPY && sources.size() == 1
                ? sources.keySet().stream().findFirst()
                : Optional.empty();
    }

    Lineage through(Effect effect) {
        Sources changed = new Sources();
        changed.add(this, effect);
        return changed.toLineage(null);
    }

    private boolean hasSameOrigins(Lineage other) {
        return sources.keySet().equals(other.sources.keySet()) && ambiguous.equals(other.ambiguous);
    }
}
