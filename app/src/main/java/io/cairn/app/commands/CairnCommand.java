package io.cairn.app.commands;

import static java.util.Objects.requireNonNull;

import io.cairn.app.output.Terminal;
import io.cairn.core.CairnException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top of the command line, and the one place where failures become messages and exit statuses. */
@Command(
        name = "cairn",
        description = "A data catalog: crawl sources, then search them and trace their lineage.",
        versionProvider = CairnCommand.Version.class,
        footer = {
            "",
            "State lives in $CAIRN_HOME (default ~/.cairn).",
            "Exit status: 0 done, 1 failed or held, 2 invalid call, 3 done in part."
        })
public final class CairnCommand {
    /** In the order of the help page. Only the one that is called is built, which shortens the start. */
    private static final List<Map.Entry<String, Supplier<Subcommand>>> COMMANDS = List.of(
            Map.entry("demo", DemoCommand::new),
            Map.entry("crawl", CrawlCommand::new),
            Map.entry("run", RunCommand::new),
            Map.entry("search", SearchCommand::new),
            Map.entry("show", ShowCommand::new),
            Map.entry("impact", ImpactCommand::new),
            Map.entry("lineage", LineageCommand::new),
            Map.entry("graphql", GraphQlCommand::new),
            Map.entry("serve", ServeCommand::new));

    private static final Pattern ADDRESS = Pattern.compile("(?s)(://|[^\\s:']+:[^\\s/]\\S*@).*");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as JSON.")
    boolean json;

    private CairnCommand() {}

    /** Returns the exit status. */
    public static int execute(Terminal terminal, String... arguments) {
        try {
            return parseAndRun(terminal, arguments).code();
        } catch (ParameterException e) {
            // Whatever follows the start of an address may be a password.
            terminal.error(ADDRESS.matcher(String.valueOf(e.getMessage())).replaceFirst("..."));
            UnmatchedArgumentException.printSuggestions(e, terminal.err());
            terminal.err().println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
            return ExitStatus.INVALID.code();
        } catch (CairnException e) {
            terminal.error(e.getMessage());
            return ExitStatus.of(e.code()).code();
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    private static ExitStatus parseAndRun(Terminal terminal, String[] arguments) {
        CairnCommand top = new CairnCommand();
        CommandLine line = new CommandLine(top);
        var called = COMMANDS.stream()
                .filter(command -> arguments.length > 0 && command.getKey().equals(arguments[0]))
                .toList();
        for (var command : called.isEmpty() ? COMMANDS : called) {
            line.addSubcommand(command.getKey(), command.getValue().get());
        }
        line.setOut(terminal.out()).setErr(terminal.err()).setExpandAtFiles(false);
        line.getSubcommands()
                .values()
                .forEach(command ->
                        command.setUnmatchedOptionsArePositionalParams(command.getCommand() instanceof SearchCommand));

        CommandLine.ParseResult parsed = line.parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return ExitStatus.DONE;
        }
        if (!parsed.hasSubcommand()) {
            line.usage(terminal.err());
            return ExitStatus.INVALID;
        }
        return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(new Call(terminal, top.json));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            Properties properties = new Properties();
            try (InputStream file = requireNonNull(Version.class.getResourceAsStream("/cairn-version.properties"))) {
                properties.load(file);
            }
            return new String[] {"cairn " + properties.getProperty("version")};
        }
    }
}
