/** OpenLineage events, taken from other tools and sent for Cairn's own loads. */
@NullMarked
package io.cairn.services.openlineage;

import org.jspecify.annotations.NullMarked;
