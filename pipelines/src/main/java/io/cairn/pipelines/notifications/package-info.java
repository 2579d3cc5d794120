/** Mail and webhooks about runs. */
@NullMarked
package io.cairn.pipelines.notifications;

import org.jspecify.annotations.NullMarked;
