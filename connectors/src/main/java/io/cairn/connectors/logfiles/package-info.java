/** Query history from log files, whichever system wrote them. */
@NullMarked
package io.cairn.connectors.logfiles;

import org.jspecify.annotations.NullMarked;
