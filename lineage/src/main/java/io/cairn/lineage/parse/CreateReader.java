package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads CREATE of a table or view. Options are skipped, not listed, since vendors keep adding them. */
final class CreateReader {
    static final Set<String> TEMPORARY = Words.of("TEMP TEMPORARY VOLATILE");

    private static final Set<String> RELATIONS = Words.of("TABLE VIEW STREAM PIPE");
    private static final Set<String> OTHER_OBJECTS = Words.of("""
            FUNCTION PROCEDURE PROC MACRO TRIGGER TASK EVENT INDEX SCHEMA DATABASE CATALOG SEQUENCE TYPE DOMAIN ROLE USER
            POLICY RULE STAGE FORMAT PUBLICATION STATISTICS MODEL TAG AGGREGATE EXTENSION SEMANTIC FLOW AS ON (""");
    private static final Set<String> KEPT_FRESH = Words.of("DYNAMIC STREAMING LIVE");
    private static final Set<String> CONSTRAINTS =
            Words.of("CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK EXCLUDE FULLTEXT SPATIAL");
    private static final Set<String> AFTER_QUERY = Words.of("NO DATA CHECK CASCADED LOCAL READ");

    private final Parsing parsing;
    private boolean declaresTypes;

    CreateReader(Parsing parsing) {
        this.parsing = parsing;
    }

    SqlStatement read(Cursor cursor) {
        Set<String> modifiers = new HashSet<>();
        while (!cursor.atEnd() && !cursor.atAny(RELATIONS) && !atOtherObject(cursor)) {
            modifiers.add(cursor.next().word());
        }
        if (!cursor.atAny(RELATIONS) || cursor.at("TABLE", "FUNCTION")) {
            return otherObject(cursor);
        }
        String object = cursor.next().word();
        if (object.equals("PIPE")) {
            return cursor.seek("AS") ? new CopyReader(parsing).read(cursor) : SqlStatement.of(StatementKind.OTHER);
        }
        boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
        TableName name = Names.table(cursor);
        ifAbsent |= cursor.accept("IF", "NOT", "EXISTS");
        boolean caches = modifiers.contains("CACHE");
        if (caches && !cursor.contains("SELECT") && !cursor.contains("AS")) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        boolean temporary = caches || !Collections.disjoint(modifiers, TEMPORARY);
        Query.Mode mode = mode(name, temporary, ifAbsent);
        boolean replaces =
                modifiers.contains("REPLACE") || modifiers.contains("ALTER") || modifiers.contains("REFRESH");
        boolean isView = !object.equals("TABLE") || !Collections.disjoint(modifiers, KEPT_FRESH);
        StatementKind kind = isView ? StatementKind.CREATE_VIEW : StatementKind.CREATE_TABLE;
        if (object.equals("STREAM") && cursor.seek("ON")) {
            cursor.until(at -> at.at("TABLE") || at.at("VIEW") || at.at("STAGE"));
            cursor.advance(1);
            return SqlStatement.of(kind, new Query.Write(name, mode, List.of(), copyOf(cursor, true)), replaces);
        }
        if (cursor.seek("CLONE") || (cursor.dialect() == Dialect.BIGQUERY && cursor.accept("COPY"))) {
            cursor.accept("OF");
            return SqlStatement.of(
                    StatementKind.CLONE, new Query.Write(name, mode, List.of(), copyOf(cursor, false)), replaces);
        }
        return SqlStatement.of(kind, definition(name, mode, modifiers.contains("RECURSIVE"), cursor), replaces);
    }

    /** T-SQL's {@code @name TABLE (...)}, after DECLARE. */
    SqlStatement tableVariable(Cursor cursor) {
        TableName name = Names.table(cursor);
        cursor.seek("TABLE");
        return SqlStatement.of(
                StatementKind.CREATE_TABLE, definition(name, Query.Mode.CREATE_TEMPORARY, false, cursor));
    }

    static SqlStatement selectInto(Cursor into, Query query) {
        boolean temporary = into.remaining() > 1 && !into.peek(1).is(".") && into.acceptAny(TEMPORARY);
        into.accept("UNLOGGED");
        into.accept("TABLE");
        TableName name = Names.table(into);
        return SqlStatement.of(
                StatementKind.CREATE_TABLE, new Query.Write(name, mode(name, temporary, false), List.of(), query));
    }

    private static Query.Mode mode(TableName name, boolean temporary, boolean ifAbsent) {
        if (temporary
                || name.simpleName().startsWith("#")
                || name.parts().get(0).equals("pg_temp")) {
            return Query.Mode.CREATE_TEMPORARY;
        }
        return ifAbsent ? Query.Mode.CREATE_IF_ABSENT : Query.Mode.CREATE;
    }

    private static boolean atOtherObject(Cursor cursor) {
        // MySQL's DEFINER = user, and Snowflake's EVENT TABLE.
        return cursor.atAny(OTHER_OBJECTS) && !cursor.peek(-1).is("=") && !cursor.at("EVENT", "TABLE");
    }

    private SqlStatement otherObject(Cursor cursor) {
        if (cursor.at("FLOW") && cursor.seek("AS")) {
            return new StatementReader(parsing).read(cursor);
        }
        if (cursor.at("MODEL") && cursor.seek("AS") && QueryReader.isQuery(cursor)) {
            return SqlStatement.of(StatementKind.OTHER, parsing.query(cursor));
        }
        if (cursor.at("PROCEDURE")
                && cursor.seek("LANGUAGE")
                && !cursor.at("SQL")
                && !cursor.at("PLPGSQL")
                && !cursor.peek().isString()) {
            parsing.report(Problem.FOREIGN_LANGUAGE);
        }
        return SqlStatement.of(StatementKind.OTHER);
    }

    private Query definition(TableName name, Query.Mode mode, boolean recursive, Cursor cursor) {
        Cursor head = cursor.until(CreateReader::atBody);
        List<SelectItem> declared = new ArrayList<>();
        List<Join> models = new ArrayList<>();
        declarations(head, declared, models);
        if (cursor.atEnd()) {
            return new Query.Write(
                    name, mode, List.of(), new Query.Structure(new Query.Select(declared, models, List.of())));
        }
        cursor.accept("AS");
        Query query = parsing.query(cursor.until(CreateReader::atOptionAfterQuery));
        List<String> columns =
                declared.stream().flatMap(item -> item.aliases().stream()).toList();
        if (recursive) {
            Query.CommonTable self = new Query.CommonTable(name.simpleName(), columns, query, List.of());
            query = new Query.With(
                    List.of(self), true, Query.Select.allOf(new FromItem.Table(TableName.of(self.name()), false)));
        }
        // MySQL matches declared columns to the query's by name.
        boolean byName = cursor.dialect() == Dialect.MYSQL && declaresTypes;
        return new Query.Write(name, mode, byName ? List.of() : columns, query);
    }

    private void declarations(Cursor head, List<SelectItem> declared, List<Join> models) {
        head.accept("COPY", "GRANTS");
        if (head.at("(")) {
            for (Cursor definition : Types.splitDefinitions(head.group())) {
                if (definition.accept("LIKE")) {
                    like(definition, declared, models);
                } else if (!definition.atEnd() && !isConstraint(definition)) {
                    declared.add(declaredColumn(definition));
                }
            }
        }
        Cursor like = head.copy();
        if (like.seek("LIKE") || like.seek("PARTITION", "OF")) {
            like(like, declared, models);
        }
        Cursor partitions = head.copy();
        if (!declared.isEmpty() && partitions.seek("PARTITIONED", "BY") && partitions.at("(")) {
            for (Cursor partition : Types.splitDefinitions(partitions.group())) {
                if (partition.peek(1).isName()) {
                    declared.add(declaredColumn(partition));
                }
            }
        }
        if (head.seek("INHERITS")) {
            List<SelectItem> inherited = new ArrayList<>();
            head.group().split().forEach(parent -> like(parent, inherited, models));
            declared.addAll(0, inherited);
        }
    }

    private SelectItem declaredColumn(Cursor definition) {
        String name = definition.name();
        declaresTypes |= !definition.atEnd();
        return new SelectItem(Expression.CONSTANT, List.of(name), null);
    }

    private static void like(Cursor cursor, List<SelectItem> declared, List<Join> models) {
        String alias = "like" + models.size();
        models.add(Join.of(new FromItem.Aliased(new FromItem.Table(Names.table(cursor), false), alias, List.of())));
        declared.add(SelectItem.star(alias));
    }

    private static boolean isConstraint(Cursor definition) {
        if (definition.at("KEY") || definition.at("INDEX")) {
            boolean hasIndexes = definition.dialect() == Dialect.MYSQL || definition.dialect() == Dialect.TSQL;
            return hasIndexes && definition.remaining() > 1;
        }
        return (definition.atAny(CONSTRAINTS) && definition.contains("(")) || definition.at("PERIOD", "FOR");
    }

    private static Query copyOf(Cursor cursor, boolean mayBeStage) {
        if (mayBeStage && cursor.peek(-1).is("STAGE")) {
            return Query.Select.allOf(FromItem.TableFunction.EXTERNAL);
        }
        return Query.Select.allOf(new FromItem.Table(Names.table(cursor), false));
    }

    private static boolean atBody(Cursor cursor) {
        if (cursor.at("AS")) {
            return QueryReader.startsQuery(cursor.following()) || cursor.peek(1).is("WITH");
        }
        boolean opens = cursor.at("SELECT") || cursor.at("WITH") || cursor.at("(");
        return opens && QueryReader.startsQuery(cursor);
    }

    private static boolean atOptionAfterQuery(Cursor cursor) {
        return (cursor.at("WITH") && cursor.peek(1).isIn(AFTER_QUERY) && cursor.remaining() <= 4)
                || cursor.at("DISTRIBUTED", "BY");
    }
}
