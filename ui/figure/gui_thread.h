#pragma once

#include <functional>

// QCustomPlot is a widget, so a job that makes a figure's file must have the GUI thread lay it out and paint it.
namespace ffti {

/// Waits for the function, and throws what it throws.
void runOnGuiThread(const std::function<void()>& function);

/// Runs the calls that are waiting, and no other event. The GUI thread must do so whenever it waits for a job.
void serveGuiThreadCalls();

} // namespace ffti
