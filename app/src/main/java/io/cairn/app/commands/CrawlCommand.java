package io.cairn.app.commands;

import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.logfiles.LogFiles;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.resources.DepotAddress;
import io.cairn.services.Cairn;
import io.cairn.services.ReachableSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Register a source with its metadata pipeline, and crawl it.",
        sortOptions = false,
        footer = {
            "",
            "A filter is a regular expression that matches from a name's start, in any case. Each may be given more than once, and excludes win."
        })
final class CrawlCommand implements Subcommand.ForAdmins {
    @Parameters(
            paramLabel = "ADDRESS",
            description = "postgresql://user:password@host/database, duckdb:///path, dataos://depot and so on")
    String address = "";

    @Option(
            names = "--name",
            paramLabel = "N",
            description = "The source's name. By default, its engine and its host or file.")
    @Nullable
    String name;

    @Option(names = "--deep", description = "Also classify sensitive data, profile tables and count usage.")
    boolean deep;

    @Option(
            names = "--query-log",
            paramLabel = "GLOB",
            description = "Query log files, for lineage and usage. Quote the glob.")
    @Nullable
    String queryLog;

    @Option(names = "--query-log-days", paramLabel = "N", description = "Leave out logged statements older than this.")
    @Nullable
    Integer queryLogDays;

    @Option(names = "--databases", paramLabel = "RE", description = "Crawl only these databases.")
    List<String> databases = new ArrayList<>();

    @Option(names = "--schemas", paramLabel = "RE", description = "Crawl only these schemas.")
    List<String> schemas = new ArrayList<>();

    @Option(names = "--tables", paramLabel = "RE", description = "Crawl only these tables and views.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--exclude-databases", paramLabel = "RE", description = "Leave out these databases.")
    List<String> excludedDatabases = new ArrayList<>();

    @Option(names = "--exclude-schemas", paramLabel = "RE", description = "Leave out these schemas.")
    List<String> excludedSchemas = new ArrayList<>();

    @Option(names = "--exclude-tables", paramLabel = "RE", description = "Leave out these tables and views.")
    List<String> excludedTables = new ArrayList<>();

    @Option(names = "--force", description = "Retire what is gone, even if that is most of what is in scope.")
    boolean force;

    @Mixin
    ProfileFlags profile = new ProfileFlags();

    @Override
    public ExitStatus run(Call call) {
        Scope scope = Scope.of(
                NameFilter.of(databases, excludedDatabases),
                NameFilter.of(schemas, excludedSchemas),
                NameFilter.of(tables, excludedTables));
        CrawlOptions options = CrawlOptions.shallow(scope)
                .withDeep(deep)
                .withProfile(profile.settings(deep))
                .withHistoryLimits(new HistoryLimits(queryLogDays, null))
                .withQueryLog(
                        queryLog == null
                                ? null
                                : Path.of(queryLog).toAbsolutePath().toString());
        if (queryLog != null && call.served() == null) {
            // A glob that matches nothing is refused before anything is registered.
            LogFiles.matching(queryLog);
        }
        Address typed = Address.parse(address);
        // Where the address needs nothing from the home, a mistake in it does not even create one.
        ReachableSource direct =
                call.served() == null && DepotAddress.of(typed).isEmpty() ? ReachableSource.connect(typed) : null;
        try (Cairn cairn = call.open()) {
            ReachableSource source =
                    direct != null ? direct : cairn.registration().connect(typed);
            return RunCommand.runAndReport(call, cairn, cairn.registration().register(source, name, options), force);
        }
    }
}
