/** Feeds and their coordinators: schedules and stops them, and finds what needs a person, with its cure. */
package io.taruca.feed;
