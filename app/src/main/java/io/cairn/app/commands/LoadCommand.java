package io.cairn.app.commands;

import io.cairn.app.output.Printable;
import io.cairn.pipelines.loads.LoadFacts;
import io.cairn.pipelines.resources.DepotAddress;
import io.cairn.services.Cairn;
import io.cairn.services.LoadProposal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Load a catalog entry into a depot: propose key, cursor and masks, register the pipeline, and run it.",
        sortOptions = false)
final class LoadCommand implements Subcommand.ForAdmins {
    @Parameters(paramLabel = "FQN", description = "A table, a view or a file.")
    String fqn = "";

    @Option(names = "--to", paramLabel = "DEPOT", required = true, description = "Where it goes.")
    String depot = "";

    @Option(names = "--table", paramLabel = "T", description = "The target. By default its own schema and name.")
    @Nullable
    String table;

    @Option(names = "--name", paramLabel = "N", description = "The pipeline's name.")
    @Nullable
    String name;

    @Option(names = "--strategy", paramLabel = "S", description = "replace, append or merge.")
    @Nullable
    String strategy;

    @Option(names = "--key", paramLabel = "C", split = ",", description = "The key's columns.")
    @Nullable
    List<String> key;

    @Option(names = "--cursor", paramLabel = "C", description = "The column that only grows, or '' for none.")
    @Nullable
    String cursor;

    @Option(
            names = "--mask",
            paramLabel = "C=M",
            description = "A column's mask, or none, in place of the proposed one.")
    Map<String, String> masks = new LinkedHashMap<>();

    @Option(names = "--cron", paramLabel = "CRON", description = "Also run it on this schedule, in UTC.")
    @Nullable
    List<String> crons;

    @Option(names = "--dry-run", description = "Print the pipeline's YAML, and register nothing.")
    boolean dryRun;

    @Option(names = "--force", description = "Confirm steps that would be held.")
    boolean force;

    @Override
    public ExitStatus run(Call call) {
        try (Cairn cairn = call.open()) {
            LoadProposal proposal = cairn.loads().propose(wish(null));
            Map<String, String> chosen = new LinkedHashMap<>();
            proposal.masks().forEach(mask -> chosen.put(mask.column(), mask.mask()));
            chosen.putAll(masks);
            chosen.values().removeIf("none"::equals);
            LoadProposal.Wish wish = wish(chosen.entrySet().stream()
                    .map(mask -> new LoadFacts.Mask(mask.getKey(), mask.getValue()))
                    .toList());
            proposal.reasons().stream()
                    .filter(reason ->
                            masks.keySet().stream().noneMatch(column -> reason.startsWith(column + " is masked")))
                    .forEach(call.terminal()::note);
            if (dryRun) {
                String yaml = cairn.loads().propose(wish).yaml();
                call.print(Printable.of(
                        Map.of("name", proposal.name(), "reasons", proposal.reasons(), "yaml", yaml),
                        yaml.stripTrailing()));
                return ExitStatus.DONE;
            }
            return RunCommand.runAndReport(call, cairn, cairn.loads().register(wish), force);
        }
    }

    private LoadProposal.Wish wish(@Nullable List<LoadFacts.Mask> withMasks) {
        return new LoadProposal.Wish(
                Names.refusingAddress(fqn),
                DepotAddress.nameIn(depot).orElseGet(() -> Names.refusingAddress(depot)),
                name,
                table,
                strategy,
                key,
                cursor,
                withMasks,
                crons,
                null);
    }
}
