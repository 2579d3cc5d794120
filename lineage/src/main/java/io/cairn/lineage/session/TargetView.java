package io.cairn.lineage.session;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.ColumnSource;
import io.cairn.lineage.ExpressionText;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.Role;
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import io.cairn.lineage.resolve.Lineage;
import io.cairn.lineage.resolve.Resolution;
import io.cairn.lineage.text.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A shared output, whose expressions are taken from the text of one statement when they are asked for. */
record TargetView(Resolution.Output output, SqlText text) implements Target {
    @Override
    public Optional<TableName> table() {
        return Optional.ofNullable(output.table());
    }

    @Override
    public List<OutputColumn> columns() {
        List<OutputColumn> columns = new ArrayList<>(output.columns().size());
        for (Resolution.Column column : output.columns()) {
            columns.add(new ColumnView(column.name(), columns.size(), column.lineage(), text));
        }
        return Collections.unmodifiableList(columns);
    }

    @Override
    public List<IndirectColumn> indirect() {
        return output.indirect();
    }

    private record ColumnView(String name, int position, Lineage lineage, SqlText text) implements OutputColumn {
        @Override
        public List<ColumnSource> sources() {
            List<ColumnSource> sources = new ArrayList<>(lineage.sources().size());
            lineage.sources().forEach((column, trace) -> sources.add(new SourceView(column, trace, text)));
            return Collections.unmodifiableList(sources);
        }

        @Override
        public List<AmbiguousColumn> ambiguous() {
            return List.copyOf(lineage.ambiguous());
        }

        @Override
        public Role role() {
            return lineage.role();
        }

        @Override
        public ExpressionText expression() {
            String bareName = lineage.sources().size() == 1
                    ? lineage.sources().keySet().iterator().next().column()
                    : name;
            return new Excerpt(text, lineage.span(), bareName);
        }
    }

    private record SourceView(ColumnName column, Lineage.Trace trace, SqlText text) implements ColumnSource {
        @Override
        public Role role() {
            return trace.effect().role();
        }

        @Override
        public boolean carriesContent() {
            return trace.effect().carriesContent();
        }

        @Override
        public ExpressionText expression() {
            return new Excerpt(text, trace.span(), column.column());
        }
    }
}
