package io.cairn.ingest;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import io.cairn.ingest.nesting.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans the target and its child tables. */
final class TablePlans {
    /** Identifies a parent row when the pipeline names no key. It follows the layout's columns in a batch. */
    static final Column ROW_ID = Column.text("_cairn_row_id");

    private final Ends ends;
    private final Selection selection;
    private final PipelineState state;
    private final Naming naming;
    private final Map<String, TablePlan> tables = new LinkedHashMap<>();

    private TablePlans(Ends ends, Selection selection, PipelineState state) {
        this.ends = ends;
        this.selection = selection;
        this.state = state;
        this.naming = Naming.of(ends.request().variables());
    }

    /** The main table first. */
    static List<TablePlan> of(Ends ends, Selection selection, PipelineState state) {
        TablePlans plans = new TablePlans(ends, selection, state);
        plans.planAll();
        return List.copyOf(plans.tables.values());
    }

    static boolean needsRowIds(Selection selection) {
        return selection.key().isEmpty() && !selection.layout().lists().isEmpty();
    }

    private void planAll() {
        Layout layout = selection.layout();
        TablePlan main = begin(LoadTarget.MAIN);
        main.addValues(layout, 0, selection);
        List<Column> links = new ArrayList<>();
        if (needsRowIds(selection)) {
            main.addLink(ROW_ID, layout.width());
            links.add(ROW_ID.withName("_parent" + ROW_ID.name()));
        }
        main.identifyBy(selection.key());
        for (String field : selection.key()) {
            links.add(Column.of(
                    "_parent_" + naming.apply(field),
                    main.columns().get(main.placeOf(field)).type()));
        }
        finish(main, layout, 0, links, 1);
        // A child that gets no rows this time must still lose those of replaced parents.
        for (String suffix : state.filled().keySet()) {
            if (!tables.containsKey(suffix) && ends.target().columns(suffix).isPresent()) {
                dropColumns(child(suffix, links));
            }
        }
    }

    private void finish(TablePlan table, Layout layout, int offset, List<Column> links, int depth) {
        dropColumns(table);
        List<Column> childLinks = new ArrayList<>(links);
        childLinks.add(Column.of(depth == 1 ? "_position" : "_position_" + depth, LogicalType.of(Kind.INT32)));
        for (Layout.Nested list : layout.lists()) {
            TablePlan child =
                    child(Layout.SEPARATOR + naming.apply(list.field().column().name()), childLinks);
            child.addValues(list.layout(), childLinks.size(), selection);
            finish(child, list.layout(), childLinks.size(), childLinks, depth + 1);
            table.addChild(list, offset, child);
        }
    }

    private TablePlan child(String suffix, List<Column> links) {
        TablePlan child = begin(suffix);
        for (int index = 0; index < links.size(); index++) {
            child.addLink(links.get(index), index);
        }
        return child;
    }

    private TablePlan begin(String suffix) {
        TablePlan table = new TablePlan(ends, suffix);
        if (tables.putIfAbsent(suffix, table) != null) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "Two lists would both go to the table " + String.join(".", table.path())
                            + ". Exclude one, or set SCHEMA_NAMING to direct.");
        }
        return table;
    }

    private void dropColumns(TablePlan table) {
        List<String> last = state.filled().getOrDefault(table.suffix(), List.of());
        Set<String> ever = new HashSet<>(last);
        ever.addAll(state.dropped().getOrDefault(table.suffix(), List.of()));
        table.addDropped(ever, last);
    }
}
