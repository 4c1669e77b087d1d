#include "base/process.h"

#include <unistd.h>

long process_id(void)
{
    return (long)getpid();
}

unsigned process_user_id(void)
{
    return geteuid();
}
