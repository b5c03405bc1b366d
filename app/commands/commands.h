#pragma once

#include "app/cli/command.h"

namespace ffti {

Command infoCommand();
Command readCommand();
Command runEngineCommand();
Command compareCommand();
Command diagnoseCommand();
Command checkCommand();
Command sweepCommand();
Command verifyCommand();
Command serveCommand();
Command lessonsCommand();
Command exportCommand();

} // namespace ffti
