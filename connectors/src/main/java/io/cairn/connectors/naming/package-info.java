/** How other tools name the datasets of each system. */
@NullMarked
package io.cairn.connectors.naming;

import org.jspecify.annotations.NullMarked;
