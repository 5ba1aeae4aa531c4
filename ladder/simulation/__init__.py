"""The format lab: which way of running a tournament best puts players in order of skill?"""
