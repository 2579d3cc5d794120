package io.cairn.lineage.script;

import io.cairn.lineage.text.SqlText;
import java.util.Set;

/**
 * A statement found in a script.
 *
 * @param routine which of the script's routine definitions holds it, counted from 1; 0 for none
 * @param variables the parameters and variables declared so far, in upper case
 */
public record ScriptStatement(SqlText text, int line, Setting setting, int routine, Set<String> variables) {}
