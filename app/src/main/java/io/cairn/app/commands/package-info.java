/** One class for each command. They parse arguments, call a service and hand its answer to a printer. */
@NullMarked
package io.cairn.app.commands;

import org.jspecify.annotations.NullMarked;
