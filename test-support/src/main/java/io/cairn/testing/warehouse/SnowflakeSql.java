package io.cairn.testing.warehouse;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;

/** Snowflake's SQL, as far as Cairn and its tests use it. */
final class SnowflakeSql extends SqlSession {
    private static final int MOST_SHOWN = 10_000;
    private static final String SHOW =
            "show (?:terse )?(databases|objects|views|dynamic tables|\\w+ keys)(?: in (database|schema) (" + NAME
                    + "))?(?: limit (\\d+)(?: from (" + STRING + "))?)?";
    private static final String HISTORY_FUNCTION =
            "table\\(standin\\.info\\.history\\(end_time_range_start => (.*?), end_time_range_end => (.*?), result_limit => (\\d+)\\)\\)";
    private static final String IN_BRACKETS = "((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))*+)";

    private final List<Path> temporaryStages = new ArrayList<>();

    SnowflakeSql(Account account, Connection connection, String tag) {
        super(account, connection, tag);
    }

    void useWarehouse(String name) {
        duckDb("set variable warehouse = '" + name + "'");
    }

    @Override
    Optional<Answer> command(MaskedSql sql) {
        return sql.matching(SHOW)
                .map(match -> show(sql, match))
                .or(() -> sql.matching("create (temporary )?stage (" + NAME + ")")
                        .map(match -> {
                            List<String> stage = resolve(sql.parts(match.group(2)), 3);
                            account.files.createStage(stage);
                            if (match.group(1) != null) {
                                temporaryStages.add(account.files.resolve(stage, ""));
                            }
                            return Answer.DONE;
                        }))
                .or(() -> sql.matching("put (" + STRING + ") (" + STRING + ") auto_compress ?= ?false.*")
                        .map(match -> Answer.transfer(
                                Answer.Kind.UPLOAD,
                                Path.of(sql.content(match.group(1)).replace("file://", "")),
                                staged(sql.content(match.group(2))))))
                .or(() -> sql.matching("remove (" + STRING + ")").map(match -> {
                    StagedFiles.delete(staged(sql.content(match.group(1))));
                    return Answer.DONE;
                }))
                .or(() -> sql.matching(
                                "copy into (" + NAME + ") from (" + STRING
                                        + ") file_format ?= ?\\(type ?= ?parquet use_logical_type ?= ?true.*match_by_column_name.*")
                        .map(match -> copy(sql, match)));
    }

    private Answer show(MaskedSql sql, MatchResult match) {
        String view = match.group(1).replace(' ', '_');
        List<String> within = match.group(2) == null
                ? List.of()
                : resolve(sql.parts(match.group(3)), match.group(2).equals("SCHEMA") ? 2 : 1);
        int limit = match.group(4) == null ? MOST_SHOWN + 1 : Integer.parseInt(match.group(4));
        Answer answer = listing(
                sql,
                view,
                within,
                (match.group(5) == null ? "" : "and name > " + match.group(5)) + " order by all limit "
                        + (view.endsWith("KEYS") ? MOST_SHOWN : limit));
        if (answer.rows().size() > MOST_SHOWN) {
            throw new Refusal(
                    Refusal.Kind.TOO_MUCH_DATA,
                    "The result set size exceeded the max number of rows(10000) supported for SHOW statements.");
        }
        return answer;
    }

    private Answer copy(MaskedSql sql, MatchResult match) {
        List<String> table = resolve(sql.parts(match.group(1)), 3);
        List<Path> files = account.files.newTo(table, staged(sql.content(match.group(2))));
        if (files.isEmpty()) {
            return Answer.count(0);
        }
        sql.set("insert into " + match.group(1) + " by name select * from " + StagedFiles.scan(sql, files));
        Answer answer = translated(sql);
        account.files.markLoaded(table, files);
        return answer;
    }

    /** The place of {@code @stage/path}. */
    private Path staged(String location) {
        int slash = location.indexOf('/', location.lastIndexOf('"') + 1);
        MaskedSql stage = new MaskedSql(location.substring(1, slash), Vendor.SNOWFLAKE);
        return account.files.resolve(
                resolve(stage.parts(stage.matching(NAME).orElseThrow().group()), 3), location.substring(slash));
    }

    @Override
    Optional<String> systemView(List<String> path, MaskedSql sql) {
        if (path.get(1).equals("INFORMATION_SCHEMA")) {
            return Optional.of(
                    path.get(2).equals("QUERY_HISTORY")
                            ? "standin.info.history"
                            : "(select * from standin.info." + path.get(2) + " where _database = "
                                    + sql.string(path.get(0)) + ")");
        }
        return path.get(0).equals("SNOWFLAKE")
                ? Optional.of("standin." + path.get(1) + "." + path.get(2))
                : Optional.empty();
    }

    @Override
    void translate(MaskedSql sql) {
        sql.replace(HISTORY_FUNCTION, "standin.info.history($1, $2, $3)");
        sql.replace("\\bcollate\\(", "vendor_collate(");
        sql.replace("date_part\\(epoch_(millisecond|second),", "epoch_$1s(");
        sql.replace("\\b(approx_top_k|approx_count_distinct|current_user|current_role|to_json)\\(", "vendor_$1(");
        sql.replace("\\bsample (bernoulli|system) \\(([\\d.]+)\\)", "tablesample $1 ($2 percent)");
        sql.replace("percent\\) seed", "percent) repeatable");
        sql.replace("\\b(bigint|int|integer|smallint)\\b|\\bnumber\\b(?!\\(|,|\\)| (int|number))", "decimal(38,0)");
        sql.replace("\\bnumber\\(", "decimal(");
        sql.replace("\\bfloat\\b", "double");
        sql.replace("\\bbinary\\b", "blob");
        sql.replace("\\btimestamp_ntz\\([0-6]\\)", "timestamp");
        sql.replace("\\btimestamp_ntz(\\(\\d\\))?", "timestamp_ns");
        sql.replace("\\btimestamp_l?tz(\\(\\d\\))?", "timestamptz");
        sql.replace("\\btime\\([0-6]\\)", "time");
        sql.replace("\\btime\\([7-9]\\)", "time_ns");
        sql.replace("\\bvariant\\b|\\b(object|array)\\b(?!\\()", "json");
        sql.replace("\\bobject\\(", "struct(");
        while (sql.replace("\\barray\\(" + IN_BRACKETS + "\\)", match -> match.group(1) + "[]")) {
            // Arrays may nest.
        }
    }

    @Override
    public void close() {
        temporaryStages.forEach(StagedFiles::delete);
        super.close();
    }
}
