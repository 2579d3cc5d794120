package io.cairn.testing.warehouse;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.sql.Connection;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Databricks SQL, as far as Cairn and its tests use it. */
final class DatabricksSql extends SqlSession {
    DatabricksSql(Account account, Connection connection, String tag) {
        super(account, connection, tag);
        execute("use catalog hive_metastore");
    }

    @Override
    Optional<Answer> command(MaskedSql sql) {
        return sql.matching("show catalogs")
                .map(match -> listing(sql, "catalogs", List.of(), "order by all"))
                .or(() -> sql.matching("show schemas in (" + NAME + ")")
                        .map(match -> listing(sql, "schemas", sql.parts(match.group(1)), "order by all")))
                .or(() -> sql.matching("show tables in (" + NAME + ")")
                        .map(match -> listing(sql, "tables", resolve(sql.parts(match.group(1)), 2), "order by all")))
                .or(() -> sql.matching("show table extended in (" + MaskedSql.PART + ") like " + STRING)
                        .map(match -> listing(sql, "extended", resolve(sql.parts(match.group(1)), 2), "order by all")))
                .or(() -> sql.matching("describe table extended (" + NAME + ")")
                        .map(match -> listing(sql, "described", resolve(sql.parts(match.group(1)), 3), "")))
                .or(() -> sql.matching("describe query (.*)").map(match -> describe(sql, match.group(1))))
                .or(() -> sql.matching("describe (history|detail) (" + NAME + ")(?: limit 1)?")
                        .map(match -> listing(sql, match.group(1), resolve(sql.parts(match.group(2)), 3), "")))
                .or(() -> sql.matching("alter table " + NAME + " set tblproperties .*")
                        .map(match -> Answer.DONE))
                .or(() -> sql.matching("create volume (?:if not exists )?(" + NAME + ")")
                        .map(match -> {
                            account.files.createStage(resolve(sql.parts(match.group(1)), 3));
                            return Answer.DONE;
                        }))
                .or(() -> sql.matching("put (" + STRING + ") into (" + STRING + ")(?: overwrite)?")
                        .map(match -> Answer.transfer(
                                Answer.Kind.UPLOAD,
                                Path.of(sql.content(match.group(1))),
                                inVolume(sql.content(match.group(2))))))
                .or(() -> sql.matching("remove (" + STRING + ")")
                        .map(match -> Answer.transfer(
                                Answer.Kind.REMOVE, Path.of(""), inVolume(sql.content(match.group(1))))))
                .or(() -> sql.matching("list (" + STRING + ")")
                        .map(match -> list(sql, inVolume(sql.content(match.group(1))))))
                .or(() -> sql.matching("copy into (" + NAME + ") from \\((select .*) from (" + STRING
                                + ")\\) fileformat = parquet pattern = (" + STRING + ")")
                        .map(match -> copy(sql, match)));
    }

    private Answer describe(MaskedSql sql, String query) {
        sql.set("select * from (" + query + ") limit 0");
        Answer empty = translated(sql);
        List<List<@Nullable Object>> rows = IntStream.range(0, empty.names().size())
                .<List<@Nullable Object>>mapToObj(index -> List.of(
                        empty.names().get(index), empty.types().get(index).inSpark()))
                .toList();
        return new Answer(
                Answer.Kind.LISTING,
                List.of("col_name", "data_type"),
                Collections.nCopies(2, DuckType.parse("VARCHAR")),
                rows,
                List.of());
    }

    private Answer list(MaskedSql sql, Path folder) {
        String[] names = folder.toFile().list();
        if (names == null) {
            throw new Refusal(Refusal.Kind.MISSING, "No such file or directory");
        }
        return duckDb(sql.inDuckDb("select unnest(["
                + Arrays.stream(names).map(sql::string).collect(Collectors.joining(", ")) + "]::varchar[]) as name"));
    }

    private Answer copy(MaskedSql sql, MatchResult match) {
        List<String> table = resolve(sql.parts(match.group(1)), 3);
        List<Path> files = matching(sql.content(match.group(3)) + sql.content(match.group(4))).stream()
                .flatMap(file -> account.files.newTo(table, file).stream())
                .toList();
        if (files.isEmpty()) {
            return Answer.count(0);
        }
        sql.set("insert into " + match.group(1) + " by name " + match.group(2) + " from "
                + StagedFiles.scan(sql, files));
        Answer answer = translated(sql);
        account.files.markLoaded(table, files);
        return answer;
    }

    /** The files for a location whose last part is a glob. */
    private List<Path> matching(String location) {
        int name = location.lastIndexOf('/') + 1;
        PathMatcher glob = FileSystems.getDefault().getPathMatcher("glob:" + location.substring(name));
        return StagedFiles.under(inVolume(location.substring(0, name))).stream()
                .filter(file -> glob.matches(file.getFileName()))
                .toList();
    }

    /** The place of {@code /Volumes/catalog/schema/volume/path}. */
    private Path inVolume(String location) {
        List<String> parts = List.of(location.split("/", 6));
        return account.files.resolve(parts.subList(2, 5), parts.get(5));
    }

    @Override
    Optional<String> systemView(List<String> path, MaskedSql sql) {
        return path.get(0).equals("system")
                ? Optional.of("standin." + path.get(1).replace("information_schema", "info") + "." + path.get(2))
                : Optional.empty();
    }

    @Override
    void translate(MaskedSql sql) {
        sql.replace(
                "read_files\\((" + STRING + "), format => " + STRING + "\\)",
                match -> StagedFiles.scan(sql, matching(sql.content(match.group(1)))));
        sql.replace(
                "from_json\\((\\w+), (" + STRING + "), map\\([^)]*\\)\\)",
                match -> "cast(cast(" + match.group(1) + " as json) as " + sql.content(match.group(2)) + ")");
        sql.replace(", map\\((" + STRING + "(, )?)+\\)\\)", ")");
        sql.replace(" collate UTF8_BINARY", "");
        sql.replace("\\b(approx_top_k|approx_count_distinct|current_user|current_catalog|to_json)\\(", "vendor_$1(");
        sql.replace("\\btablesample \\(", "tablesample bernoulli (");
        sql.replace("\\bbinary\\b", "blob");
        sql.replace("\\btimestamp\\b", "timestamptz");
        sql.replace("\\btimestamp_ntz\\b", "timestamp");
        sql.replace("\\bvariant\\b", "json");

        while (sql.replace(
                "\\b(array|map|struct)<([^<>]*)>",
                match -> match.group(1).equalsIgnoreCase("array")
                        ? match.group(2) + "[]"
                        : match.group(1) + "(" + match.group(2).replace(':', ' ') + ")")) {
            // Nested types are rewritten from the inside out.
        }
    }
}
