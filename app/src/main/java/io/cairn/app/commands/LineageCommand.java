package io.cairn.app.commands;

import io.cairn.app.output.ScriptLineage;
import io.cairn.app.output.Terminal;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.text.SavedText;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.LineageBatch;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.StatementLineage;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Work out the lineage of SQL, with no catalog.", sortOptions = false)
final class LineageCommand implements Subcommand {
    private static final int MOST_THREADS = 256;

    @Parameters(paramLabel = "FILE.sql", arity = "0..1", description = "A script, or - for standard input.")
    @Nullable
    String script;

    @Option(
            names = "--dialect",
            paramLabel = "D",
            description =
                    "snowflake, databricks, spark, postgres, mysql, tsql, bigquery, redshift, duckdb or ansi. Default: ansi.")
    @Nullable
    String dialect;

    @Option(
            names = "--database",
            paramLabel = "NAME",
            description = "The database of tables that the script names without one.")
    @Nullable
    String database;

    @Option(
            names = "--schema",
            paramLabel = "NAME",
            description = "The schema of tables that the script names without one.")
    @Nullable
    String schema;

    @Option(
            names = "--batch",
            paramLabel = "FILE.jsonl",
            description = "Answer one request for each line, or - for standard input.")
    @Nullable
    String batch;

    @Option(names = "--threads", paramLabel = "N", description = "Threads for a batch. Default: the cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--no-cache", description = "Analyse every statement of a batch afresh.")
    boolean noCache;

    @Override
    public ExitStatus run(Call call) {
        if (script != null && batch == null) {
            return runScript(call, script);
        }
        if (batch != null && script == null && dialect == null && database == null && schema == null) {
            return runBatch(call.terminal(), batch);
        }
        throw new CairnException(
                ErrorCode.INVALID_ARGUMENT,
                "Give either FILE.sql with --dialect, or --batch FILE.jsonl, whose lines name their own dialects and defaults.");
    }

    private ExitStatus runScript(Call call, String file) {
        Dialect language = dialect == null ? Dialect.ANSI : Dialect.parse(dialect);
        StringWriter sql = new StringWriter();
        try (Reader text = open(call.terminal(), file)) {
            text.transferTo(sql);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
        List<StatementLineage> statements = SqlAnalyzer.create()
                .openSession(language, Defaults.of(database, schema), SchemaProvider.NONE)
                .analyze(sql.toString());
        call.print(new ScriptLineage(file, statements));
        if (statements.stream().allMatch(statement -> statement.status() == StatementLineage.Status.COMPLETE)) {
            return ExitStatus.DONE;
        }
        return statements.stream().allMatch(statement -> statement.status() == StatementLineage.Status.FAILED)
                ? ExitStatus.FAILED
                : ExitStatus.DONE_IN_PART;
    }

    /** A line that could not be understood still has its answer, which says so, and the batch is done. */
    private ExitStatus runBatch(Terminal terminal, String file) {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--threads must be from 1 to " + MOST_THREADS + ", not " + threads + ".");
        }
        try (Reader requests = open(terminal, file)) {
            LineageBatch.Summary summary = LineageBatch.create()
                    .withThreads(threads)
                    .withCache(!noCache)
                    .run(requests, terminal.out());
            terminal.note(summary.answers() + " answered: " + summary.partial() + " in part, " + summary.errors()
                    + " with an error.");
            return ExitStatus.DONE;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static Reader open(Terminal terminal, String file) throws IOException {
        return SavedText.reader(file.equals("-") ? terminal.in() : Files.newInputStream(Path.of(file)));
    }

    private static CairnException unreadable(String file, IOException problem) {
        String cause = Files.exists(Path.of(file)) ? problem.getMessage() : "there is no such file";
        return new CairnException(ErrorCode.INVALID_ARGUMENT, file + " cannot be read: " + cause + ".", problem);
    }
}
