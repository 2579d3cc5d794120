package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Reads PIVOT and UNPIVOT, as suffixes of a table and as DuckDB's statements. */
final class Pivots {
    private static final Set<String> AFTER_KEYS = Words.of("USING GROUP INTO");

    private final Parsing parsing;

    Pivots(Parsing parsing) {
        this.parsing = parsing;
    }

    FromItem suffix(FromItem input, Cursor cursor) {
        boolean pivots = cursor.next().is("PIVOT");
        cursor.until("(");
        return pivots ? pivot(input, cursor.group()) : unpivot(input, cursor.group());
    }

    /** {@code PIVOT t ON k USING sum(v) GROUP BY g}, or {@code UNPIVOT t ON a, b INTO NAME n VALUE v}. */
    FromItem statement(Cursor cursor) {
        boolean pivots = cursor.next().is("PIVOT");
        FromItem input = new FromItem.Nested(parsing.from(cursor.until("ON")));
        cursor.expect("ON");
        Cursor on = cursor.untilAny(AFTER_KEYS);
        if (!pivots) {
            String name = cursor.accept("INTO", "NAME") ? cursor.name() : "name";
            List<String> values =
                    cursor.accept("VALUE") || cursor.accept("VALUES") ? Names.columns(cursor) : List.of("value");
            return new FromItem.Unpivot(input, name, values, sets(on));
        }
        List<SelectItem> aggregates =
                cursor.accept("USING") ? parsing.items(cursor.until("GROUP").split()) : List.of();
        List<Expression> keys = new ArrayList<>();
        List<SelectItem> outputs = List.of();
        List<Cursor> entries = on.split();
        for (Cursor key : entries) {
            keys.add(parsing.expression(key.until("IN")));
            if (key.accept("IN") && entries.size() == 1) {
                outputs = outputs(aggregates, key.group(), keys);
            }
        }
        return new FromItem.Pivot(input, aggregates, keys, outputs, groups(cursor));
    }

    private FromItem pivot(FromItem input, Cursor inside) {
        List<SelectItem> aggregates = parsing.items(inside.until("FOR").split());
        inside.expect("FOR");
        List<Expression> keys = new ArrayList<>();
        List<SelectItem> outputs = List.of();
        do {
            boolean first = keys.isEmpty();
            keys.add(parsing.expression(inside.until("IN")));
            inside.expect("IN");
            Cursor values = inside.at("(") ? inside.group() : inside.rest();
            List<SelectItem> named = outputs(aggregates, values, keys);
            outputs = first ? named : List.of();
        } while (!inside.atEnd() && !inside.at("GROUP") && !inside.at("DEFAULT"));
        return new FromItem.Pivot(input, aggregates, keys, outputs, groups(inside));
    }

    private List<Expression> groups(Cursor cursor) {
        return cursor.seek("GROUP", "BY") ? parsing.expressions(cursor) : List.of();
    }

    /** The columns that a list of values makes. A subquery in its place is added to the keys. */
    private List<SelectItem> outputs(List<SelectItem> aggregates, Cursor values, List<Expression> keys) {
        if (QueryReader.isQuery(values)) {
            keys.add(new Expression.Subquery(parsing.query(values), Expression.Subquery.ALL_COLUMNS));
            return List.of();
        }
        List<SelectItem> outputs = new ArrayList<>();
        for (Cursor value : values.at("ANY") ? List.<Cursor>of() : values.split()) {
            String label = label(value);
            for (SelectItem aggregate : aggregates) {
                String name = columnName(label, aggregate, aggregates.size(), values.dialect());
                outputs.add(new SelectItem(aggregate.expression(), List.of(name), aggregate.span()));
            }
        }
        return outputs;
    }

    private static String label(Cursor value) {
        Cursor alias = value.following();
        if (alias.seek("AS") || (alias.remaining() == 1 && alias.peek().isName())) {
            return alias.name();
        }
        StringJoiner label = new StringJoiner("_");
        while (!value.atEnd()) {
            if (value.peek().isString() && value.dialect() == Dialect.SNOWFLAKE) {
                label.add("'" + value.literal() + "'");
            } else if (value.peek().isLiteral()) {
                boolean needsPrefix =
                        value.dialect() == Dialect.BIGQUERY && !value.peek().isString();
                label.add((needsPrefix ? "_" : "") + value.literal());
            } else if (value.peek().isName()) {
                label.add(value.name());
            } else {
                value.advance(1);
            }
        }
        return label.toString();
    }

    private static String columnName(String label, SelectItem aggregate, int aggregates, Dialect dialect) {
        boolean sparkAlone = aggregates == 1 && (dialect == Dialect.SPARK || dialect == Dialect.DATABRICKS);
        if (aggregate.aliases().isEmpty() || sparkAlone) {
            return label;
        }
        String alias = aggregate.aliases().get(0);
        return dialect == Dialect.BIGQUERY ? alias + (label.startsWith("_") ? "" : "_") + label : label + "_" + alias;
    }

    private FromItem unpivot(FromItem input, Cursor inside) {
        List<String> values = Names.oneOrMore(inside).stream().map(Cursor::name).toList();
        inside.expect("FOR");
        String name = inside.name();
        inside.expect("IN");
        return new FromItem.Unpivot(input, name, values, sets(inside.group()));
    }

    private List<List<Expression>> sets(Cursor list) {
        List<List<Expression>> sets = new ArrayList<>();
        for (Cursor entry : list.split()) {
            if (entry.at("COLUMNS", "(") || entry.at("*")) {
                sets.add(List.of(parsing.expression(entry)));
            } else {
                sets.add(
                        Names.oneOrMore(entry).stream().map(parsing::expression).toList());
            }
        }
        return sets;
    }
}
