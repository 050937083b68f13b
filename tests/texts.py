"""Inputs that several test files use."""

RUN_ON = (
    "so i got to the station and the train was gonna be late and i had no coffee and the kiosk "
    "was shut so i walked over the bridge to the bakery and the queue was kinda long and the guy "
    "in front wanted a cake for his daughter and he kept changing his mind about the icing and "
    "by the time i got back the platform had changed and everyone was running down the stairs "
    "and i dropped my ticket and a lady with a dog picked it up for me and then the doors closed "
    "on my bag and the guard had to open them again and i found a seat by the window and fell "
    "asleep and missed my stop and had to get a taxi from the next town and the driver talked "
    "about fishing the whole way and in the end i left my umbrella in the lighthouse"
)
