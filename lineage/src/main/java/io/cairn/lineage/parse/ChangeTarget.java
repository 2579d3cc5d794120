package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that a statement changes.
 *
 * @param feedsQuery whether what the statement returns is used by a query around it, which then reads the table
 */
record ChangeTarget(TableName table, @Nullable String alias, boolean feedsQuery) {
    private static final List<String> ROW_IMAGES = List.of("inserted", "deleted", "old", "new");

    /** The target that a table reference names. */
    static ChangeTarget of(FromItem item, boolean feedsQuery) {
        if (item instanceof FromItem.Aliased aliased && aliased.item() instanceof FromItem.Table table) {
            return new ChangeTarget(table.name(), aliased.alias(), feedsQuery);
        }
        if (item instanceof FromItem.Table table) {
            return new ChangeTarget(table.name(), null, feedsQuery);
        }
        throw new Unreadable(item instanceof FromItem.Derived ? Problem.STATEMENT_SYNTAX : Problem.DYNAMIC_SQL);
    }

    /** The name by which the statement refers to the table. */
    String qualifier() {
        return alias == null ? table.simpleName() : alias;
    }

    /** The qualifier, where a dotted name after SET could also be a column and its field. */
    @Nullable
    String qualifierOfFields(Dialect dialect) {
        boolean setsFields = dialect == Dialect.POSTGRES || (Feature.STRUCTS.in(dialect) && dialect != Dialect.ANSI);
        return setsFields ? qualifier() : null;
    }

    FromItem item() {
        FromItem item = new FromItem.Table(table, true);
        return alias == null ? item : new FromItem.Aliased(item, alias, List.of());
    }

    /** Reads a RETURNING or OUTPUT clause, which may write to another table. */
    Query returning(Cursor clause, List<Join> others, Parsing parsing) {
        clause.advance(1);
        List<SelectItem> items = parsing.items(clause.until("INTO").split());
        boolean writes = clause.dialect() == Dialect.TSQL && clause.accept("INTO");
        FromItem rows = new FromItem.Table(table, !feedsQuery && !writes);
        List<Join> from = new ArrayList<>(List.of(Join.of(new FromItem.Aliased(rows, qualifier(), List.of()))));
        for (String image : ROW_IMAGES) {
            from.add(Join.of(new FromItem.Aliased(rows, image, List.of()), Join.Side.SEMI, List.of()));
        }
        others.forEach(other -> from.add(Join.of(other.item(), Join.Side.SEMI, List.of())));
        Query select = new Query.Select(items, from, List.of());
        return writes
                ? new Query.Write(Names.table(clause), Query.Mode.BY_POSITION, Names.optionalColumns(clause), select)
                : select;
    }
}
