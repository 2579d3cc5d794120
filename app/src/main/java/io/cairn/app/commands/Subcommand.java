package io.cairn.app.commands;

/** A command whose arguments have been parsed into its fields. It reports a failure by throwing {@link CairnException}. */
interface Subcommand {
    ExitStatus run(Call call);
}
