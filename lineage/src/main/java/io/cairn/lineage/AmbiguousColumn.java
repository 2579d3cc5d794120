package io.cairn.lineage;

import java.util.List;

/** An unqualified name that could be any of the candidates. */
public record AmbiguousColumn(String name, List<ColumnName> candidates) {
    public AmbiguousColumn {
        candidates = List.copyOf(candidates);
    }
}
